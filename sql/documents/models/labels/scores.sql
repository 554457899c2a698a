-- One field and one mention that may be its place, by its name or by a label that was learned. Where the mention's
-- words name another field much better, the vote counts for nothing: every extraction may have the same mistake.
with named as (
    select *, max(score) over (partition by source, mention) as best_named
    from (select * from documents.named_mentions full join (
        select source, mention, field_id, bool_or(is_hint) as is_hint, bool_or(is_single) as is_single
            from documents.label_votes group by all
    ) using (source, mention, field_id))
),

scored as (
    select
        source, mention, field_id,
        coalesce(is_ruled_out and is_hint is not true, false) as is_ruled_out,
        case when is_hint then 1.5 when is_hint is null or is_ruled_out or best_named >= greatest(0.85, coalesce(score, 0) + 0.35)
            then 0 else 0.75 end as learned,
        greatest(learned, 1 - (1 - coalesce(score, 0)) * (1 - least(learned, 1))) as total,
        heading as named_heading, greatest(heading, learned) as heading,
        learned > coalesce(score, 0) as is_learned, is_explained,
        if(is_learned, is_single, is_direct) as is_direct
    from named
)

select * exclude (learned) rename (total as score) from scored
