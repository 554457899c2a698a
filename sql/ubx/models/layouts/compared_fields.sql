-- One field of a layout with the harmless differences taken out: letter case, X for U, a unit's spelling, an optional
-- group. Reserved bytes are left out, since the other fields' offsets and the length say where they are.
select
    layout_id,
    row_number,
    compared_block as block,
    compared_start + byte_offset as byte_offset,
    name,
    lower(name) as name_key,
    coalesce(data_type, '?')
        || case when count = 1 then '' else '[' || coalesce(count::varchar, 'n') || ']' end as type_text,
    replace(data_type, 'X', 'U') as type_key,
    fields.size_bytes,
    is_plain and fields.block > 0 as is_optional,
    unit,
    unit_key,
    scale,
    format('{:.4e}', nullif(multiplier, 1)) as scale_key,
    nullif(array_to_string(list_transform(
        list_sort(list_transform(
            list_filter(bits, lambda b: not ubx_is_reserved(b.name)), lambda b: {'low': b.bit_start, 'bit': b}
        )),
        lambda b: concat(b.bit.name, ' ', b.bit.bit_start, '..', b.bit.bit_end)
    ), ', '), '') as bits_text
from ubx.layout_fields as fields
inner join ubx.layout_blocks using (layout_id, block)
left join ubx.units using (unit)
where not is_reserved
