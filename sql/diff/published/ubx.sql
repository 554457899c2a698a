-- One published UBX value: a field, a definition's ids or fingerprint, or a canonical message's fingerprint.
select
    subject,
    field_place(block, byte_offset) as item,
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
