-- One field of the message with the vote on its layout, or one value of the key. A field's name that is used again is corrected as `name~2`.
with vote as (
    select format('{} of {} manuals agree on the canonical layout, and this one {}.', agreement_count, total_count,
        if(role = 'source', 'is among them', 'differs')) as support
    from ubx.messages
    inner join (select vote_id, role from ubx.message_sources where subject = $subject) using (vote_id)
    limit 1
)

select
    position, name, value, printed, status, reason, page, box, (from vote) as support,
    regexp_replace(name, '^group \d+, ', '') as title, regexp_extract(name, '^group \d+') as group_title,
    if(position = 0, null, {'row': concat(title, '~' || nullif(row_number() over (partition by title order by position), 1))}) as target
from qc_ubx.used_values
where subject = $subject and subject not in (select subject from ubx.key_bases)

union all by name

select
    position, name, value, printed, status, reason, page, box,
    regexp_replace(name, '^constant ', '') as title, if(starts_with(name, 'constant '), 'Constants', '') as group_title,
    if(name in ('name', 'id', 'type', 'scale', 'unit'), {'row': name}, null) as target
from qc_ubx.used_values
where subject = $subject and subject in (select subject from ubx.key_bases)
order by position
