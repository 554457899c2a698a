-- One scale or bit range in which a layout differs from a table whose layout it has. A range that the page shows only
-- in a picture that was not read is no difference, and neither is one that such a page may show.
with pairs as (
    select distinct readings.layout_id, table_id, table_layout_id, has_bit_rows
    from ubx.page_ties
    inner join ubx.readings as readings using (reading_id)
    inner join ubx.printed_tables using (table_id)
    where verdict <> 'unsure' and readings.layout_id <> table_layout_id
),

shared_fields as (
    select pairs.*, found.field_key, printed.row_number
    from pairs
    inner join ubx.compared_fields as found using (layout_id)
    inner join ubx.compared_fields as printed on table_layout_id = printed.layout_id and found.field_key = printed.field_key
),

sides as (
    select fields.*, kind, bit_key, what, value_key, printed, details.layout_id = table_layout_id as is_page
    from (select *, unnest([layout_id, table_layout_id]) as side from shared_fields) as fields
    inner join ubx.layout_details as details on side = details.layout_id and fields.field_key = details.field_key
    where kind <> 'unit'
)

select
    layout_id, table_id, field_key, row_number, kind, bit_key,
    first(what order by is_page desc, what) as what,
    coalesce(min(printed) filter (not is_page), 'absent') as found,
    coalesce(min(printed) filter (is_page), 'absent') as expected
from sides
group by layout_id, table_id, field_key, row_number, kind, bit_key, has_bit_rows
having case
    when not bool_or(is_page) then kind = 'bits' and has_bit_rows
    when bool_and(is_page) then kind = 'bits' and count(value_key) > 0
    else min(value_key) < max(value_key)
end
