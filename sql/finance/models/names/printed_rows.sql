-- One row of a reading, and the row that its name is judged by: the same line on a page that proves itself or that the
-- reading equals, else the row itself.
with judges as (
    select reading_id, source_id, can_refute
    from finance.reading_ties
    where can_refute or is_confirmed or is_source_error
)

select
    reading_id,
    lines.row_number,
    coalesce(source_id, reading_id) as table_id,
    if(table_id = reading_id, lines.row_number, source_row) as printed_row,
    source_id is not null as has_page,
    coalesce(can_refute, false) as can_refute
from (select reading_id from finance.readings)
inner join (select table_id as reading_id, row_number from finance.table_rows) as lines using (reading_id)
left join judges using (reading_id)
left join finance.row_matches using (reading_id, row_number)
