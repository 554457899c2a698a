-- One block of a layout, measured. For comparing, an optional group at a fixed place counts as plain fields:
-- it is part of compared block 0, from `compared_start`.
with extents as (
    select layout_id, block, max(byte_offset + size_bytes) as filled_bytes
    from ubx.layout_fields
    group by all
),

blocks as (
    select
        * exclude (fields, filled_bytes),
        len(fields) as field_count,
        coalesce(filled_bytes, 0) as filled_bytes,
        coalesce(stated_size, filled_bytes, 0) as size_bytes,
        count(*) filter (repeat <> 'optional') over (partition by layout_id order by block) = 0 as is_plain
    from ubx.stated_blocks
    left join extents using (layout_id, block)
)

select
    *,
    count(*) filter (not is_plain) over so_far as compared_block,
    cast(case when is_plain then sum(size_bytes) over so_far - size_bytes else 0 end as bigint) as compared_start
from blocks
window so_far as (partition by layout_id order by block)
