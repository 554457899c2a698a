-- One field of a reading, or its ids. A unit is part of the value only where a page confirms the reading. Scales and bit
-- ranges have statuses of their own, in ubx.details.
-- into: qc_ubx.values
-- stored: never
with used as (
    select reading_id, layout_id, is_on_page, table_id from ubx.subjects
)

select
    reading_id,
    fields.row_number as position,
    concat('group ' || nullif(fields.block, 0) || ', ', fields.name) as name,
    concat(
        fields.data_type, if(fields.count = 1, '', concat('[', fields.count, ']')), ' at byte ', fields.byte_offset,
        if(is_on_page, ' in ' || printed.unit, null)
    ) as value,
    printed.text as printed,
    page,
    box
from used
inner join ubx.layout_fields as fields using (layout_id)
left join ubx.printed_fields as printed using (table_id, block, byte_offset)

union all by name

select
    reading_id, 0 as position, 'class and id' as name, printf('0x%02x 0x%02x', layouts.class_id, layouts.message_id) as value,
    printf('0x%02x 0x%02x', definition.class_id, definition.message_id) as printed, pages[1] as page
from used
inner join ubx.layouts using (layout_id)
left join ubx.printed_tables using (table_id)
