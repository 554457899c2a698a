-- The bytes of one element. Null where the type gives no size.
create macro ubx_type_size(data_type) as
    case when upper(data_type) = 'CH' then 1 else try_cast(regexp_extract(data_type, '\d+') as integer) end;

create macro ubx_only_value(numbers) as case when len(list_distinct(numbers)) = 1 then numbers[1] end;

-- The one value that a description fixes: "0x01 for this version", "=0", "set to 1". Null if it gives none, or several.
create macro ubx_stated_value(description) as ubx_only_value(list_transform(
    regexp_extract_all(
        regexp_replace(lower(description), '(?s)(for this \w+).*', ' \1'),
        '(?:^|[\s(=,:])(0x[0-9a-f]+|\d+)\b', 1
    ),
    lambda number: try_cast(number as integer)
));

-- The field that holds the message's own version, known by its name or its description.
create macro ubx_version_field(fields) as list_filter(fields, lambda f:
    regexp_full_match(f.name, '(?i)(msg|message)?_?ver(sion)?') or regexp_matches(f.description, '(?i)^message version\b')
)[1];

-- The field whose value tells a message's variants apart.
create macro ubx_selector_field(fields) as
    list_filter(fields[1:2], lambda f: lower(f.name) in ('type', 'cmd', 'portid'))[1];

create macro ubx_bare_fields(fields) as list_transform(fields, lambda f: {
    'name': f.name, 'byte_offset': f.byte_offset, 'data_type': upper(f.data_type), 'count': f.count,
    'count_text': f.count_text, 'unit': f.unit, 'scale': f.scale, 'multiplier': f.multiplier,
    'bits': list_transform(f.bits, lambda b: {
        'name': b.name, 'bit_start': b.bit_start, 'bit_end': b.bit_end, 'width': b.width,
        'is_signed': coalesce(b.data_type[1] in ('I', 'i', 'S', 's'), false), 'unit': b.unit, 'scale': b.scale
    })
});

-- A definition without its name, prose and positions, so that the many manuals that agree share one layout.
create macro ubx_layout(d) as case when d is not null then {
    'class_id': d.class_id, 'message_id': d.message_id,
    'length_text': d.length_text, 'length_bytes': d.length_bytes, 'base_length_bytes': d.base_length_bytes,
    'version_field': struct_extract(ubx_version_field(d.fields), 'name'),
    'version': ubx_stated_value(struct_extract(ubx_version_field(d.fields), 'description')),
    'selector_field': struct_extract(ubx_selector_field(d.fields), 'name'),
    'selector_value': ubx_stated_value(struct_extract(ubx_selector_field(d.fields), 'description')),
    'fields': ubx_bare_fields(d.fields),
    'groups': list_transform(d.groups, lambda g: {
        'repeat': g.repeat, 'size_bytes': g.size_bytes, 'base_offset': g.base_offset, 'count_field': g.count_field,
        'constant_count': g.constant_count, 'fields': ubx_bare_fields(g.fields)
    })
} end;

-- A definition's fields in the order of ubx.layout_fields, where an array of varying length is the last group.
create macro ubx_field_rows(d) as
    list_filter(d.fields, lambda f: f.count is not null)
    || flatten(list_transform(d.groups, lambda g: g.fields))
    || list_filter(d.fields, lambda f: f.count is null);

create macro ubx_layout_id(layout) as md5(cast(layout as varchar));

create macro ubx_place(block, byte_offset) as
    'byte ' || byte_offset || case when block > 0 then ' of group ' || block else '' end;

-- The bytes that each repetition adds, in a length as simple as 4 + 6*N or 4 + N*6. Otherwise null.
create macro ubx_length_step(length_text) as try_cast(regexp_replace(
    replace(length_text, ' ', ''), '^\d+\+(?:(\d+)[*·×][A-Za-z]\w*|[A-Za-z]\w*[*·×](\d+))$|.*', '\1\2'
) as bigint);
