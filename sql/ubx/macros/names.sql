-- A message's name in the one form in which names are compared: UBX-MGA-INI-POS-XYZ. Dashes, underscores, spaces and
-- brackets all part words alike. Any other sign, such as / or +, belongs to the name.
create macro ubx_message_key(name) as 'UBX-' || regexp_replace(
    trim(regexp_replace(upper(nfc_normalize(name)), '[\s\pZ\p{Pd}\p{Cf}−_()\[\],:*`''"]+', '-', 'g'), '-.'), '^UBX-', ''
);

-- Every name that a longer one may be a variant of: UBX-CFG-DAT for UBX-CFG-DAT-SET or UBX-CFG-DAT/SET.
create macro ubx_stems(message_key) as list_filter(
    list_transform(range(1, len(message_key)), lambda n: message_key[:n]),
    lambda stem: regexp_full_match(stem, 'UBX-[^-]*-.*[\pL\pN]') and not regexp_matches(message_key[len(stem) + 1], '[\pL\pN]')
);

-- A manual's id: its file's name with no folders and no .pdf.
create macro ubx_manual_id(file) as regexp_replace(trim(nfc_normalize(file)), '(?i)^.*[/\\]|\.pdf$', '', 'g');

-- Text between dashes, so that a short name such as F9-HPG-1.5 is found in a file name only as whole words.
create macro ubx_words(text) as '-' || regexp_replace(upper(text), '[^A-Z0-9.]+', '-', 'g') || '-';

create macro ubx_is_reserved(name) as regexp_full_match(lower(name), 'reserved\w*|res\d+');

create macro ubx_hex(number) as coalesce(format('0x{:02x}', number), 'none');

create macro ubx_field_place(block, byte_offset) as
    concat('group ' || nullif(block, 0) || ', ', 'byte ', coalesce(byte_offset::varchar, '?'));
