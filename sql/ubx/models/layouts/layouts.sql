-- One layout, with its measures and its fingerprint: the ids, the length of each block, and the chosen attributes
-- of each field.
with blocks as (
    select
        layout_id,
        sum(field_count) = 0 as is_empty,
        cast(sum(size_bytes) filter (block = 0) as bigint) as fixed_bytes,
        cast(sum(size_bytes) filter (is_plain) as bigint) as plain_bytes,
        coalesce(list(size_bytes order by block) filter (not is_plain), []) as group_sizes
    from ubx.layout_blocks
    group by layout_id
),

fields as (
    select
        layout_id,
        string_agg(concat_ws(
            ':',
            block,
            case when list_contains(fingerprint_attributes, 'name') then name_key end,
            case when list_contains(fingerprint_attributes, 'offset') then byte_offset end,
            case when list_contains(fingerprint_attributes, 'type') then type_key end,
            case when list_contains(fingerprint_attributes, 'size') then size_bytes end,
            case when list_contains(fingerprint_attributes, 'unit') then unit_key end,
            case when list_contains(fingerprint_attributes, 'scale') then scale_key end
        ), ' ' order by block, byte_offset, row_number) as covered
    from ubx.compared_fields, settings.ubx
    group by layout_id
)

select
    stated.* exclude (fields, groups),
    blocks.* exclude (layout_id),
    'len' || plain_bytes || case when len(group_sizes) > 0 then 'plus' else '' end as length_key,
    left(sha256(concat_ws('|', class_id, message_id, plain_bytes, group_sizes::varchar, covered)), 16) as fingerprint
from ubx.stated_layouts as stated
inner join blocks using (layout_id)
left join fields using (layout_id)
