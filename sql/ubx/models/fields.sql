-- One field of a definition. Block 0 is the fixed part, and `byte_offset` counts from the start of the block.
-- Where a page confirms the definition, the unit is the page's.
with used as (
    select subject, layout_id, case when is_trusted(status) then table_layout_id else layout_id end as unit_layout_id
    from ubx.subjects
    left join ubx.page_ties using (reading_id)
),

fields as (
    select pairs.*, row_number, fields.block, fields.name, fields.byte_offset, data_type, count, source.unit
    from (select distinct layout_id, unit_layout_id from used) as pairs
    inner join ubx.layout_fields as fields using (layout_id)
    left join ubx.compared_fields as own using (layout_id, row_number)
    left join (select distinct on (layout_id, block, byte_offset, name_key) layout_id, block, byte_offset, name_key, unit
        from ubx.compared_fields order by row_number) as source
        on unit_layout_id = source.layout_id
        and own.block = source.block and own.byte_offset = source.byte_offset and own.name_key = source.name_key
)

select subject, block, name, byte_offset, data_type, count, unit
from used
inner join fields using (layout_id, unit_layout_id)
order by subject, row_number
