-- One named bit range of a layout, and its `fault`, if it shows one by itself.
with bits as (
    select
        layout_id, row_number, name as field_name, size_bytes * 8 as field_width, bits as all_bits,
        generate_subscripts(bits, 1) as bit_number, unnest(bits) as bit
    from ubx.layout_fields
    where len(bits) > 0
),

compared as (
    select
        *,
        list_filter(all_bits, lambda other, n: n <> bit_number and ubx_overlap(bit, other))[1] as overlapped,
        len(list_filter(all_bits, lambda other: lower(other.name) = lower(bit.name))) > 1 as is_repeated
    from bits
)

select
    layout_id, row_number, bit_number, bit,
    bit.bit_start < 0 or bit.bit_end >= field_width as is_outside,
    case
        when bit.bit_start is null or bit.bit_end is null then null
        when bit.name = '' then 'has no name'
        when is_outside then format('is outside its {}-bit field', field_width)
        when bit.width <> bit.bit_end::hugeint - bit.bit_start + 1 then format('has a type of {} bits', bit.width)
        when overlapped is not null then format('overlaps {} ({})', overlapped.name, ubx_span(overlapped))
        when is_repeated then 'is listed twice'
    end as fault
from compared
where not ubx_is_reserved(bit.name)
