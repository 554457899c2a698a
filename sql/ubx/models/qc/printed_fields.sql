-- One field of a printed table, with its place in the message and on the page. `text` is its cells as they were read.
select
    table_id, block, byte_offset, unit, page, box,
    concat_ws(' ', byte_offset, concat(data_type, if(count = 1, '', concat('[', count, ']'))), fields.name, scale, unit) as text
from ubx.printed_tables
inner join ubx.layout_fields as fields using (layout_id)
inner join ubx.printed_rows using (table_id, row_number)
qualify row_number() over (partition by table_id, block, byte_offset order by row_number) = 1
