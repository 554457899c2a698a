-- A field, or the first group, does not start where the field before it ends.
-- severity: error
-- on: ubx.layout_fields
-- into: ubx.structure_findings
with starts as (
    select
        layout_id,
        name || case when block > 0 then ' in group ' || block else '' end as thing,
        byte_offset as found,
        lag(byte_offset + size_bytes, 1, 0) over (
            partition by layout_id, block order by byte_offset, row_number
        ) as expected
    from ubx.layout_fields
    union all
    select layout_id, 'Group 1', base_offset, fixed_bytes
    from ubx.layout_blocks
    inner join ubx.layouts using (layout_id)
    where block = 1
)

select
    reading_id,
    format(
        '{} starts at byte {} instead of {}, which leaves {}',
        thing, found, expected, case when found > expected then 'a gap' else 'an overlap' end
    ) as message,
    expected,
    found
from starts
inner join ubx.readings using (layout_id)
where found <> expected
