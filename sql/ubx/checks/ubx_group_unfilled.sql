-- A group's fields do not fill its size. Up to three unlisted bytes that pad it to a multiple of four are reserved.
-- severity: error
-- on: ubx.layout_blocks
-- into: ubx.structure_findings
select
    reading_id,
    format('Group {} is given as {} bytes, but its fields fill {}', block, size_bytes, filled_bytes) as message,
    size_bytes as expected,
    filled_bytes as found
from ubx.layout_blocks
inner join ubx.readings using (layout_id)
where block > 0 and (field_count = 0 or size_bytes not in (filled_bytes, (filled_bytes + 3) // 4 * 4))
