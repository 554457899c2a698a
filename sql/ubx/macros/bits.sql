-- A bit range in words: 3, or 0..4. Null if it has no position.
create macro ubx_span(bit) as
    case when bit.bit_start = bit.bit_end then bit.bit_start::varchar else bit.bit_start || '..' || bit.bit_end end;

-- The named ranges that have a position, lowest first.
create macro ubx_bits_in_words(bits) as nullif(array_to_string(list_transform(
    list_sort(list_transform(
        list_filter(bits, lambda b: not ubx_is_reserved(b.name) and b.bit_start is not null),
        lambda b: {'low': b.bit_start, 'bit': b}
    )),
    lambda b: concat(b.bit.name, ' ', b.bit.bit_start, '..', b.bit.bit_end)
), ', '), '');

create macro ubx_overlap(a, b) as coalesce(a.bit_start <= b.bit_end and b.bit_start <= a.bit_end, false);

-- Whether two details of one field and kind cannot both be true (see ubx.layout_details).
create macro ubx_are_rivals(a, b) as
    case when a.bit_key = b.bit_key then a.value_key <> b.value_key else ubx_overlap(a, b) end;
