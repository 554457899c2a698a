-- One block of a published layout, with its fields as they are exported. Offsets are from the start of the block.
with described as (
    -- In the order of ubx.layout_fields, where an array of varying length is the last group.
    select
        vote_id,
        fingerprint,
        layout_id,
        list_filter(definition.fields, lambda f: f.count is not null)
            || flatten(list_transform(definition.groups, lambda g: g.fields))
            || list_filter(definition.fields, lambda f: f.count is null) as stated
    from ubx.message_layouts
),

fields as (
    select vote_id, fingerprint, layout_id, generate_subscripts(stated, 1) as row_number, unnest(stated) as stated
    from described
),

listed as (
    select
        vote_id,
        fingerprint,
        block,
        list(struct_pack(
            name, byte_offset, data_type, count, size_bytes, unit, scale, multiplier,
            description := stated.description, reserved := is_reserved, bits := stated.bits
        ) order by row_number) as fields
    from fields
    inner join ubx.layout_fields using (layout_id, row_number)
    group by all
)

select
    vote_id,
    fingerprint,
    block,
    repeat,
    count_field,
    constant_count,
    size_bytes,
    -- Null after a group whose own length varies.
    case when count(*) filter (repeat <> 'constant') over earlier = 0
        then coalesce(sum(size_bytes * coalesce(constant_count, 1)) over earlier, 0)::bigint
    end as base_offset,
    coalesce(listed.fields, []) as fields
from ubx.message_layouts
inner join ubx.layout_blocks using (layout_id)
left join listed using (vote_id, fingerprint, block)
window earlier as (partition by vote_id, fingerprint order by block rows between unbounded preceding and 1 preceding)
