-- One value with its best labelled place, its `rival`, which is the best labelled mention that says something else,
-- and the field that is named best at its own place.
with own as (
    select leaf, source, field_id, first_token, first_line, mentions, score, is_ruled_out, is_learned
    from documents.scored_places
    qualify row_number() over (partition by leaf order by score - 0.3 * (not is_sure)::int - 0.05 * is_flipped::int desc, first_token) = 1
),

leaves as (
    select
        leaf, reading_id, source, field_id, field, wanted_kind, value, parent, is_null,
        leaf in (select leaf from documents.scored_places where is_company) as is_company,
        coalesce(regexp_matches(value, '^"\p{Lu}\D*$'), false) as is_name
    from documents.leaves
    where row_id is null or array_id not in (select array_id from documents.row_lines where row_count > 1)
),

scores as (
    select scores.*, field, reading_id
    from documents.scores as scores
    inner join (select distinct source, field_id, field, reading_id, row_id is null as is_single from documents.leaves) using (source, field_id)
    where is_single
),

held as (
    select reading_id, places.field_id, places.score, x0, x1, first_line < last_line as is_wrapped,
        unnest(range(first_token, least(last_token, first_token + 300) + 1)) as first_token
    from documents.scored_places as places
    inner join (select leaf, reading_id from documents.leaves) using (leaf)
),

labels as (
    select distinct source, unnest([if(heading >= 0.75, heading_text, null), if(score >= 0.9, label, null)]) as text
    from documents.scores
    inner join documents.mentions using (source, mention)
),

candidates as (
    select reading_id, field_id, wanted_kind, is_company, is_name, scores.mention, first_token, scores.score, line, x0, x1, is_direct and not is_prose and figures_in_row <= 1 and (beside <> 'date' or score >= 0.95) as is_clear
    from (select distinct reading_id, source, field_id, wanted_kind, is_company, is_name from leaves where not regexp_matches(field, '/\*/') or is_null)
    inner join documents.scores as scores using (source, field_id)
    inner join documents.mentions as mentions using (source, mention)
    anti join labels using (source, text)
    where scores.score >= 0.25 and not (kind = 'number' and (regexp_matches(text, '^0\d|^\d{9}') or unit is not distinct from '%' and scores.score < 0.95))
        and (kind = wanted_kind or wanted_kind = 'text' and kind = 'code')
        and not (is_company and not contains(form, 'company') and (is_prose or not regexp_matches(text, '^\p{Lu}\S* \p{Lu}')))
        and not (is_name and not regexp_matches(text, '^[^\p{Ll}]*\pL{2}'))
),

unclaimed as (
    select *
    from candidates
    where not exists (
        from held
        where held.reading_id = candidates.reading_id and held.first_token = candidates.first_token
            and (not is_wrapped or held.x0 <= candidates.x1 + 40 and candidates.x0 <= held.x1 + 40)
            and (held.field_id = candidates.field_id or held.score >= greatest(0.5, candidates.score - 0.05))
    )
),

rivals as (
    select
        reading_id, field_id, wanted_kind, is_company, is_name, max(score) as rival_score,
        first(mention order by score desc, mention) as rival, first(line order by score desc, mention) as rival_line,
        bool_or(is_clear and score >= best_score - 0.01) as is_rival_clear
    from (select *, max(score) over (partition by reading_id, field_id, wanted_kind, is_company, is_name) as best_score from unclaimed)
    group by all
),

named_best as (
    select own.leaf, max(scores.score) as other_score, first(scores.field order by scores.score desc, scores.field) as other_field
    from (select leaf, source, field_id, unnest(mentions) as mention from own) as own
    inner join (select leaf, reading_id from leaves) using (leaf)
    inner join scores using (source, mention, reading_id)
    where own.field_id <> scores.field_id
    group by own.leaf
),

listed as (
    select leaf, arg_max(first_token, item_count) as listed_token
    from (
        select
            leaf, first_token, count(distinct leaf) over column_of_list as item_count, max(score) over (partition by reading_id, field_id) as best
        from (select *, unnest(documents_steps(x0, x1)) as step from documents.scored_places where is_sure and not is_prose)
        inner join (select leaf, reading_id from leaves where field like '%/*') using (leaf)
        window column_of_list as (partition by reading_id, field_id, step order by page range between 1 preceding and 1 following)
    )
    where item_count >= 4 and best >= 0.15
    group by leaf
),

kinds as (
    select source, kind, count(distinct coalesce(doubtful_keys[1], keys[1], text)) as variety from documents.mentions where text <> '%' group by all
)

select
    leaf, if(own.score >= 0.5, first_token, coalesce(listed_token, first_token)) as first_token, is_learned,
    listed_token is not null as is_listed,
    coalesce(own.score, 0) as score, coalesce(is_ruled_out, false) as is_ruled_out,
    rival, coalesce(rival_score, 0) as rival_score,
    coalesce(is_rival_clear and rival_line is distinct from first_line, false) as is_rival_clear,
    other_field, coalesce(other_score, 0) as other_score,
    wanted_kind in ('date', 'duration', 'currency') and variety = 1
    and count(*) over (partition by reading_id, wanted_kind) = 1 as has_no_rival,
    count(*) over (partition by reading_id, parent, value) > 1 and not is_null as is_shared
from leaves
left join own using (leaf, source, field_id)
left join rivals using (reading_id, field_id, wanted_kind, is_company, is_name)
left join named_best using (leaf)
left join listed using (leaf)
left join kinds on leaves.source = kinds.source and wanted_kind = kind
