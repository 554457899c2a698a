-- The hash of a delivered definition that attempts and decisions name. They would all lapse if it changed, so it shares
-- no macro with the layouts, which are free to.

create macro ubx_basis_only_number(numbers) as case when len(list_distinct(numbers)) = 1 then numbers[1] end;

create macro ubx_basis_number(description) as ubx_basis_only_number(list_transform(
    regexp_extract_all(
        regexp_replace(lower(description), '(?s)(for this \w+).*', '\1'), '(?:^|[\s(=,:])(0x[0-9a-f]+|\d+)\b', 1
    ),
    lambda number: try_cast(number as integer)
));

create macro ubx_basis_version(fields) as list_filter(fields, lambda f: lower(f.name) in ('version', 'msgver'))[1];

create macro ubx_basis_selector(fields) as list_filter(fields[1:2], lambda f: lower(f.name) in ('type', 'cmd', 'portid'))[1];

create macro ubx_basis_fields(fields) as list_transform(fields, lambda f: {
    'name': f.name, 'byte_offset': f.byte_offset, 'data_type': upper(f.data_type), 'count': f.count,
    'count_text': f.count_text, 'unit': f.unit, 'scale': f.scale, 'multiplier': f.multiplier,
    'bits': list_transform(f.bits, lambda b: {'name': b.name, 'bit_start': b.bit_start, 'bit_end': b.bit_end})
});

create macro ubx_definition_basis(d) as md5(cast({
    'class_id': d.class_id, 'message_id': d.message_id,
    'length_text': d.length_text, 'length_bytes': d.length_bytes, 'base_length_bytes': d.base_length_bytes,
    'has_version': ubx_basis_version(d.fields) is not null,
    'version': ubx_basis_number(struct_extract(ubx_basis_version(d.fields), 'description')),
    'selector_field': struct_extract(ubx_basis_selector(d.fields), 'name'),
    'selector_value': ubx_basis_number(struct_extract(ubx_basis_selector(d.fields), 'description')),
    'fields': ubx_basis_fields(d.fields),
    'groups': list_transform(d.groups, lambda g: {
        'repeat': g.repeat, 'size_bytes': g.size_bytes, 'base_offset': g.base_offset, 'count_field': g.count_field,
        'constant_count': g.constant_count, 'fields': ubx_basis_fields(g.fields)
    })
} as varchar));
