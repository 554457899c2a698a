-- A group's count names no field or bit range of the fixed part.
-- severity: error
-- on: ubx.layout_blocks
-- into: ubx.structure_findings
with names as (
    select layout_id, lower(unnest([name] || list_transform(bits, lambda b: b.name))) as count_key
    from ubx.layout_fields
    where block = 0
),

counts as (
    select layout_id, block, count_field, lower(regexp_extract(count_field, '(\w+)\W*$', 1)) as count_key
    from ubx.layout_blocks
    where repeat = 'count_field' or (repeat = 'constant' and constant_count is null)
)

select
    reading_id,
    format(
        'Group {} is counted by {}, which is no field or bit range of the message',
        block,
        coalesce(count_field, 'nothing')
    ) as message,
    count_field as found
from counts
anti join names using (layout_id, count_key)
inner join ubx.readings using (layout_id)
