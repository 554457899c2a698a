-- The fields of a layout in use, with the units of the page's layout where a page confirms it.
with pairs as (
    select distinct layout_id, if(is_on_page, table_layout_id, layout_id) as unit_layout_id
    from ubx.subjects
    left join ubx.page_ties using (reading_id)
),

units as (
    select layout_id as unit_layout_id, block, byte_offset, name_key, min(unit) as unit
    from ubx.compared_fields
    group by all
),

field_units as (
    select layout_id, unit_layout_id, row_number, units.unit
    from pairs
    inner join ubx.compared_fields using (layout_id)
    inner join units using (unit_layout_id, block, byte_offset, name_key)
)

select
    layout_id,
    unit_layout_id,
    list(struct_pack(block, name, byte_offset, data_type, count, unit := field_units.unit) order by row_number) as fields
from pairs
inner join ubx.layout_fields using (layout_id)
left join field_units using (layout_id, unit_layout_id, row_number)
group by layout_id, unit_layout_id
