-- One published UBX value: a definition's field, scale, bits, ids or fingerprint, or a canonical message's fingerprint,
-- scale or bit range. It reads only what every release's warehouse has.
with definition_details as (
    select subject, name, ubx_field_place(block, byte_offset) as place, scale, scale_key, bits_text, status
    from (
        select subject, status, if(is_on_page, table_layout_id, layout_id) as layout_id
        from ubx.subjects
        left join ubx.page_ties using (reading_id)
    )
    inner join ubx.compared_fields using (layout_id)
    where scale_key is not null or bits_text is not null
),

exported_fields as (
    select
        'ubx/canonical/' || message as subject,
        concat_ws(', ', variant::varchar, 'version ' || version, ubx_field_place(block, field.byte_offset)) as place,
        field,
        status
    from ubx.messages
    inner join (select vote_id, fingerprint, block, unnest(fields) as field from ubx.document_blocks)
        using (vote_id, fingerprint)
),

exported_bits as (
    select subject, place, status, unnest(field.bits) as bit from exported_fields
)

select
    subject,
    ubx_field_place(block, byte_offset) as item,
    block * 1000000 + byte_offset as position,
    concat(name, ' ', data_type, if(count = 1, '', concat('[', count, ']')), ' in ' || unit) as value,
    status
from ubx.fields
inner join ubx.definitions using (subject)

union all by name

select
    subject,
    unnest(['class and id', 'fingerprint']) as item,
    unnest([printf('0x%02x 0x%02x', class_id, message_id), fingerprint]) as value,
    status
from ubx.definitions
where fingerprint is not null

union all by name

select
    'ubx/canonical/' || message as subject,
    concat_ws(', ', 'fingerprint', variant::varchar, 'version ' || version) as item,
    fingerprint as value,
    status
from ubx.messages

union all by name

select subject, 'scale at ' || place as item, scale as value, scale_key as compared, status
from definition_details
where scale_key is not null

union all by name

select subject, 'bits at ' || place as item, bits_text as value, lower(bits_text) as compared, status
from definition_details
where bits_text is not null

union all by name

select
    subject,
    'scale at ' || place as item,
    field.scale as value,
    coalesce(format('{:.4e}', field.multiplier), field.scale) as compared,
    coalesce(to_json(field) ->> 'scale_status', status) as status
from exported_fields
where field.scale is not null

union all by name

select
    subject,
    format('bit range {} at {}', bit.name, place) as item,
    lower(item) as key,
    concat(bit.bit_start, '..', bit.bit_end, if(bit.data_type = 'I', ', signed', ''), ', scaled by ' || bit.scale) as value,
    coalesce(to_json(bit) ->> 'status', status) as status
from exported_bits
where bit.bit_start is not null
