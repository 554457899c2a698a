-- One field of a layout with the harmless differences taken out: letter case, X for U, a unit's spelling, an optional
-- group. Reserved bytes are left out, since the other fields' offsets and the length say where they are.
-- `field_key` finds the same field in another layout, even one whose offsets are wrong.
select
    layout_id,
    row_number,
    compared_block as block,
    compared_start + byte_offset as byte_offset,
    name,
    lower(name) as name_key,
    concat_ws(' ', compared_block, name_key, fields.size_bytes, row_number() over (
        partition by layout_id, compared_block, lower(name) order by row_number
    )) as field_key,
    coalesce(data_type, '?')
        || case when count = 1 then '' else '[' || coalesce(count::varchar, 'n') || ']' end as type_text,
    replace(data_type, 'X', 'U') as type_key,
    fields.size_bytes,
    is_plain and fields.block > 0 as is_optional,
    unit,
    unit_key,
    scale,
    case when scales.multiplier is distinct from 1 then scales.scale_key end as scale_key,
    ubx_bits_in_words(bits) as bits_text
from ubx.layout_fields as fields
inner join ubx.layout_blocks using (layout_id, block)
left join ubx.units using (unit)
left join ubx.scales as scales using (scale)
where not is_reserved
