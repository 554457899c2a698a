-- One canonical message's vote, as it is exported. `last_validated` is the day on which its inputs were last checked anew.
with manuals as (
    select
        vote_id,
        coalesce(list_sort(list(manual) filter (role = 'source')), []) as sources,
        coalesce(
            list(struct_pack(source := manual, fingerprint, discrepancy, status) order by manual) filter (role <> 'source'),
            []
        ) as outliers
    from ubx.message_sources
    group by vote_id
)

select
    vote_id,
    struct_pack(
        sources, agreement_count, total_count, confidence, confidence_level, last_validated := current_date, outliers
    ) as consensus
from ubx.messages
inner join manuals using (vote_id)
