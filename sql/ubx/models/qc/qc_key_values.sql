-- One thing that is published of a key: its name, id, type, scale, unit, a default or a constant. Defaults and constants are
-- the page's where it confirms the key. A constant that no page of its own has is never trusted.
-- into: qc_ubx.values
-- stored: never
with cells as (
    select
        keys.reading_id,
        unnest([0, 1, 2, 3, 4]) as position,
        unnest(['name', 'id', 'type', 'scale', 'unit']) as name,
        unnest([stated_name, printf('0x%08x', key_id), data_type, scale, unit]) as value,
        unnest([stated.name, printf('0x%08x', stated.key_id), stated.data_type, stated.scale, stated.unit]) as printed,
        keys.page,
        keys.box
    from ubx.key_subjects as keys
    left join ubx.printed_keys using (subject)
    where keys.reading_id is not null
)

select * from cells where position <= 2 or value is not null or printed is not null

union all by name

select
    reading_id, 10 + row_number as position, concat_ws(' in ', 'default', section) as name, value, printed_default as printed,
    if(fault is null, null, 'flagged') as status, fault as reason, defaults.page, defaults.box
from ubx.key_subjects
inner join ubx.printed_defaults as defaults using (subject)
where is_on_page

union all by name

select
    reading_id, 1000000 + position as position, 'constant ' || constants.name as name, value::varchar as value,
    printed_value as printed, if(fault is null, null, 'flagged') as status, fault as reason, constants.page, constants.box
from ubx.key_subjects
inner join ubx.printed_constants as constants using (subject)
where is_on_page

union all by name

select
    keys.reading_id, 2000000 + constants.position as position, 'constant ' || constants.name as name,
    constants.value::varchar as value,
    case
        when keys.status = 'flagged' then null
        when not is_exported then 'flagged'
        when voted.status in ('verified', 'consistent') then 'consistent'
        else 'unverified'
    end as status,
    concat_ws(': ', 'No page of its own confirms it', voted.support) as reason
from ubx.key_subjects as keys
inner join ubx.key_constants as constants using (reading_id)
left join ubx.key_form_constants as voted
    on (keys.name, keys.fingerprint, constants.name) = (key_name, voted.fingerprint, voted.name)
    and constants.value is not distinct from voted.value
where not (is_on_page and subject in (select subject from ubx.printed_constants))
