-- One field, or the ids, of the reading in use or of the extractor's, compared without the harmless differences.
with sides as (
    select subject, unnest(['before', 'after']) as side, unnest([subjects.layout_id, readings.layout_id]) as layout_id
    from extractor_attempts
    inner join ubx.subjects as subjects using (subject)
    left join (select reading_id as attempt_id, layout_id from ubx.readings) as readings using (attempt_id)
    where attempt_id is not null
)

select
    side,
    subject,
    ubx_field_place(block, byte_offset) as item,
    row_number as position,
    concat(name, ' ', type_text, ' in ' || unit, ' scaled by ' || scale, ' with bits ' || bits_text) as value,
    [name_key, type_key, size_bytes::varchar, unit_key, scale_key, lower(bits_text)]::varchar as compared
from sides
inner join ubx.compared_fields using (layout_id)

union all by name

select
    side,
    subject,
    unnest(['class and id', 'fingerprint']) as item,
    unnest([coalesce(printf('0x%02x 0x%02x', class_id, message_id), 'none'), fingerprint]) as value
from sides
inner join ubx.layouts using (layout_id)
