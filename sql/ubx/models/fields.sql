-- One field of a definition. Block 0 is the fixed part, and `byte_offset` counts from the start of the block.
-- Where a page confirms the definition, the unit is the page's.
with used as (
    select subject, layout_id, if(is_trusted(status) and not is_waived, table_layout_id, layout_id) as unit_layout_id
    from ubx.subjects
    left join ubx.page_ties using (reading_id)
),

units as (
    select layout_id as unit_layout_id, block, byte_offset, name_key, min(unit) as unit
    from ubx.compared_fields
    group by all
),

pairs as (
    select distinct layout_id, unit_layout_id from used
),

field_units as (
    select layout_id, unit_layout_id, row_number, units.unit
    from pairs
    inner join ubx.compared_fields using (layout_id)
    inner join units using (unit_layout_id, block, byte_offset, name_key)
),

field_lists as (
    select
        layout_id,
        unit_layout_id,
        list(
            struct_pack(block, name, byte_offset, data_type, count, unit := field_units.unit) order by row_number
        ) as fields
    from pairs
    inner join ubx.layout_fields using (layout_id)
    left join field_units using (layout_id, unit_layout_id, row_number)
    group by layout_id, unit_layout_id
)

select subject, unnest(fields, recursive := true)
from (select subject, fields from used inner join field_lists using (layout_id, unit_layout_id) order by subject)
