-- A field is listed twice: in one block, or as a plain field and again in a group that starts at the same byte.
-- severity: error
-- on: ubx.layout_fields
-- into: ubx.structure_findings
with fields as (
    select layout_id, block, name, base_offset, byte_offset
    from ubx.layout_fields
    inner join ubx.layout_blocks using (layout_id, block)
    where not is_reserved
),

repeated as (
    select layout_id, min(name) as name from fields group by layout_id, name, block having count(*) > 1
    union
    select layout_id, min(name) from fields
    where block = 0 or base_offset is not null
    group by layout_id, name, coalesce(base_offset, 0) + byte_offset
    having count(*) > 1
)

select reading_id, format('{} is listed twice', name) as message, name as found
from repeated
inner join ubx.readings using (layout_id)
