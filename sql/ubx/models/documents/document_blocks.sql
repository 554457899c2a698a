-- One block of a published layout, with its fields as they are exported. Offsets are from the start of the block.
with fields as (
    select vote_id, fingerprint, layout_id, generate_subscripts(stated, 1) as row_number, unnest(stated) as stated
    from (select vote_id, fingerprint, layout_id, ubx_field_rows(definition) as stated from ubx.message_layouts)
),

listed as (
    select
        vote_id,
        fingerprint,
        block,
        list(struct_pack(
            name, byte_offset, data_type, count, size_bytes, description := stated.description, reserved := is_reserved,
            unit := quantity.unit, printed_unit := quantity.printed_unit,
            unit_status := quantity.unit_status, unit_support := quantity.unit_support,
            scale := quantity.scale, multiplier := quantity.multiplier,
            scale_status := quantity.scale_status, scale_support := quantity.scale_support,
            constants := coalesce(constants, []), bits := coalesce(details.bits, []), withheld := coalesce(withheld, [])
        ) order by row_number) as fields
    from fields
    inner join ubx.layout_fields using (layout_id, row_number)
    left join (select layout_id, row_number, field_key from ubx.compared_fields) using (layout_id, row_number)
    left join ubx.document_details as details using (vote_id, fingerprint, field_key)
    left join (from ubx.document_constants where bit_key = '') using (vote_id, fingerprint, field_key)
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
