-- One field of a table, with the cells of its kind in the table's rows that no value takes. `spare_heading` is how well
-- the best of their headings, which is `spare_label`, names this field.
with taken as (
    select array_id, unnest(range(first_token, least(last_token, first_token + 100) + 1)) as first_token
    from documents.row_places
    semi join (select leaf, first_token from documents.cells where is_in_place) using (leaf, first_token)
),

spare as (
    select array_id, source, row_id, mention, heading_text, kind = 'text' and regexp_matches(text, '\pL{4}') as is_words, kind
    from documents.printed_rows
    inner join (select distinct array_id, source from documents.columns) using (array_id)
    inner join documents.mentions using (source, line)
    anti join taken using (array_id, first_token)
    where not is_prose
),

by_heading as (
    select
        array_id, field_id, heading_text, count(distinct row_id) >= 0.5 * any_value(table_rows) as is_column,
        coalesce(max(scores.heading), 0) as heading
    from documents.columns as columns
    inner join spare using (array_id, source)
    left join documents.scores as scores using (source, mention, field_id)
    where if(columns.kind = 'text', is_words, spare.kind = columns.kind or columns.kind = 'code' and spare.kind = 'number')
    group by all
)

select array_id, field_id, max(heading) as spare_heading, first(heading_text order by heading desc, heading_text) as spare_label
from by_heading
where is_column
group by all
