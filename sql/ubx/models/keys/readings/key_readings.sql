-- One version of a key, with its cells as they are compared. Versions with one `encoding` give the same bytes for a value.
select
    keys.* exclude (stated),
    ubx_key_name(stated.name) as stated_name,
    stated.key_id,
    stated.data_type,
    stated.scale,
    multiplier,
    if(multiplier = 1, null, coalesce(format('{:.9e}', multiplier), scale_key)) as compared_scale,
    stated.unit,
    ubx_main_unit(stated.unit) as main_unit,
    units.standard_unit,
    main_units.unit_key,
    stated.description,
    ubx_key_in_words(stated) as cells,
    concat_ws(' ', ubx_key_hex(stated.key_id), stated.data_type, compared_scale) as encoding,
    regexp_full_match(stated_name, 'CFG-\w+-[\w-]+') as has_name,
    coalesce(ubx_id_bits(stated.key_id) = ubx_key_type_bits(stated.data_type), false) as type_fits,
    has_name and type_fits as is_sound
from ubx.stated_keys as keys
left join ubx.scales on stated.scale = scales.scale
left join ubx.units on stated.unit = units.unit
left join ubx.units as main_units on ubx_main_unit(stated.unit) = main_units.unit
