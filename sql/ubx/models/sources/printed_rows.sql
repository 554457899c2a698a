-- One row of a printed table, with the offset that the rows above it add up to when each count is its probe number.
with blocks as (
    select table_id, 0 as block, definition.fields as fields, null as stated_size, 1 as probe_count, 0 as probe_index
    from ubx.printed_tables
    union all
    select table_id, block, g.fields, g.size_bytes, g.probe_count, g.probe_index
    from (
        select table_id, unnest(definition.groups) as g, generate_subscripts(definition.groups, 1) as block
        from ubx.printed_tables
    )
),

fields as (
    select * exclude (fields), unnest(fields) as field, generate_subscripts(fields, 1) as field_number
    from blocks
),

sized as (
    select *, ubx_type_size(field.data_type) * cast(field.count as bigint) as size_bytes
    from fields
)

select
    table_id,
    row_number() over (partition by table_id order by block, field_number) as row_number,
    field.name,
    field.page,
    field.box,
    field.probe_offset as printed_offset,
    size_bytes * probe_count as probe_bytes,
    coalesce(sum(size_bytes * probe_count) over earlier_blocks, 0)
        + probe_index * coalesce(stated_size, sum(size_bytes) over (partition by table_id, block))
        + coalesce(sum(size_bytes) over earlier_fields, 0) as computed_offset,
    coalesce(stated_size = sum(size_bytes) over (partition by table_id, block), true) as fills_block
from sized
window
    earlier_blocks as (partition by table_id order by block range between unbounded preceding and 1 preceding),
    earlier_fields as (
        partition by table_id, block order by field_number rows between unbounded preceding and 1 preceding
    )
