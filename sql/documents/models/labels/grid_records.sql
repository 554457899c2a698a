-- One record that is no row of a table, with the text that says when it is `dated`, and what else it is `about`.
select
    row_id, any_value(array_id) as array_id, any_value(reading_id) as reading_id,
    min(value) filter (kind <> 'number' and regexp_matches(value, '(19|20)\d\d')) as dated,
    hash(list(value order by field) filter (kind <> 'number' and not regexp_matches(value, '(19|20)\d\d'))) as about
from documents.leaves
where row_id is not null and array_id not in (select array_id from documents.printed_rows)
group by row_id
