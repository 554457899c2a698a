-- A key's name in the one form in which names are compared. Dashes and underscores differ, since both are in names.
create macro ubx_key_name(name) as regexp_replace(upper(trim(nfc_normalize(name))), '[\p{Pd}−]', '-', 'g');

create macro ubx_key_subject(manual, name) as format('ubx/{}/key/{}', manual, name);

create macro ubx_key_hex(key_id) as coalesce(format('0x{:08x}', key_id), 'none');

-- The bits of a value, by bits 30 to 28 of its key's id.
create macro ubx_id_bits(key_id) as [null, 1, 8, 16, 32, 64][(key_id >> 28) + 1];

-- The bits of a value, by its key's type. Null for a type that keys do not have.
create macro ubx_key_type_bits(data_type) as case
    when data_type = 'L' then 1
    when regexp_full_match(data_type, '[UIX][1248]|E[124]|R[48]') then 8 * ubx_type_size(data_type)
end;

create macro ubx_key_in_words(k) as
    concat_ws(' ', ubx_key_hex(k.key_id), k.data_type, 'scaled by ' || k.scale, 'in ' || k.unit);

-- A unit without the one that a bracket gives for another mode: m for m (or m/s).
create macro ubx_main_unit(unit) as regexp_replace(unit, '(\S)\s*\(or\b.*\)$', '\1');

-- A whole number in decimal or hexadecimal. Null for any other text.
create macro ubx_whole_number(text) as case
    when regexp_full_match(text, '(?i)0x[0-9a-f]+') then try_cast(lower(text) as ubigint)::hugeint
    when regexp_full_match(text, '-?\d{1,20}(\.0*)?') then try_cast(text as hugeint)
end;

create macro ubx_fits(number, bit_count, is_signed) as coalesce(
    number + if(is_signed, 1::hugeint << least(bit_count - 1, 64), 0) between 0 and (1::hugeint << least(bit_count, 64)) - 1,
    false
);

-- The hash of a delivered key that attempts and decisions name. They would all lapse if it changed.
create macro ubx_key_basis(k) as md5(cast({
    'name': k.name, 'key_id': k.key_id, 'data_type': k.data_type, 'scale': k.scale, 'unit': k.unit,
    'constants': list_transform(k.constants, lambda c: {'name': c.name, 'value': c.value}),
    'bits': list_transform(k.bits, lambda b: {'name': b.name, 'bit_start': b.bit_start, 'bit_end': b.bit_end})
} as varchar));
