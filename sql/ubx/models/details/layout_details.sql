-- One detail of a layout: a field's `bits` (one row per range), or the `scale` or `unit` of a field or of a range.
-- `bit_key` is empty for the field's own. Details that mean the same share a `value_key`, which is empty for no scale or
-- no unit, and null for a range with no position. It `is_sound` if it has no `fault`, and if it is a range, neither has
-- any other in its field: an LLM that misread one has seldom read the rest.
with fields as (
    select layout_id, row_number, field_key, compared.name, stated.unit, stated.scale, stated.multiplier
    from ubx.compared_fields as compared
    inner join ubx.layout_fields as stated using (layout_id, row_number)
),

bits as (
    select layout_id, row_number, field_key, fields.name || '.' || bit.name as name, bit_number, bit, is_outside, fault
    from ubx.layout_bits
    inner join fields using (layout_id, row_number)
),

owners as (
    select *, '' as bit_key from fields
    union all by name
    select layout_id, row_number, field_key, name, lower(bit.name) as bit_key, bit.unit, bit.scale
    from bits
    where bit.name <> ''
),

details as (
    select
        layout_id, row_number, field_key, 'bits' as kind, lower(bit.name) as bit_key, name, bit_number,
        bit.bit_start, bit.bit_end, bit.is_signed, is_outside, fault,
        ubx_span(bit) || if(bit.is_signed, ' (signed)', '') as value_key,
        value_key as printed
    from bits

    union all by name

    select
        layout_id, row_number, field_key, 'scale' as kind, bit_key, name, scale as printed, scales.multiplier,
        if(scale is null or scales.multiplier = 1, '', scale_key) as value_key,
        -- LLMs round a multiplier, to as few as two digits.
        case when not coalesce(abs(owners.multiplier / scales.multiplier - 1) <= 0.01, false)
            then 'is given the multiplier ' || owners.multiplier
        end as fault
    from owners
    left join ubx.scales as scales using (scale)

    union all by name

    select
        layout_id, row_number, field_key, 'unit' as kind, bit_key, name, standard_unit,
        case when unit_key is not null then unit end as printed,
        coalesce(unit_key, '') as value_key
    from owners
    left join ubx.units using (unit)
)

select
    *,
    format('the {} of {}', if(kind = 'bits', 'bit range', kind), name) as what,
    if(kind = 'bits', count(fault) over (partition by layout_id, row_number, kind) = 0, fault is null) as is_sound
from details
