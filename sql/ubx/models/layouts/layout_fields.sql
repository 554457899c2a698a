-- One field of a layout, with its offset from the start of its block. A group's offsets may have been given from the
-- start of the payload, and a field with no offset follows the one before it.
with fields as (
    select
        layout_id,
        block,
        case when fields[1].byte_offset = base_offset then base_offset else 0 end as origin,
        generate_subscripts(fields, 1) as field_number,
        unnest(fields) as field
    from ubx.stated_blocks
),

sized as (
    select
        *,
        ubx_type_size(field.data_type) * cast(field.count as bigint) as size_bytes,
        coalesce(sum(size_bytes) over earlier, 0) as bytes_before
    from fields
    window earlier as (
        partition by layout_id, block order by field_number rows between unbounded preceding and 1 preceding
    )
)

select
    layout_id,
    block,
    row_number() over (partition by layout_id order by block, field_number) as row_number,
    field.name,
    ubx_is_reserved(field.name) as is_reserved,
    cast(bytes_before + coalesce(last_value(field.byte_offset - origin - bytes_before ignore nulls) over (
        partition by layout_id, block order by field_number
    ), 0) as bigint) as byte_offset,
    field.data_type,
    field.count,
    size_bytes,
    field.unit,
    field.scale,
    field.multiplier,
    field.bits
from sized
