-- One published layout with all that a parser needs: its length, fields and groups, and the firmware that has it.
-- stored: never
with blocks as (
    select
        vote_id,
        fingerprint,
        any_value(size_bytes) filter (block = 0) as fixed_bytes,
        any_value(fields) filter (block = 0) as fields,
        coalesce(
            list(struct_pack(repeat, count_field, constant_count, size_bytes, base_offset, fields) order by block)
                filter (block > 0),
            []
        ) as repeated_groups,
        case when count(*) filter (repeat <> 'constant') = 0
            then sum(size_bytes * coalesce(constant_count, 1))::bigint
        end as length_bytes
    from ubx.document_blocks
    group by all
)

select
    vote_id,
    fingerprint,
    is_canonical,
    discrepancy,
    definition.class_id,
    definition.message_id,
    direction,
    printed_direction,
    definition.description,
    definition.comment,
    {'bytes': length_bytes, 'fixed_bytes': fixed_bytes, 'as_stated': definition.length_text} as length,
    manuals,
    firmware,
    fields,
    repeated_groups
from ubx.message_layouts
inner join ubx.layout_manuals using (vote_id, fingerprint)
inner join blocks using (vote_id, fingerprint)
left join ubx.document_directions using (vote_id, fingerprint)
