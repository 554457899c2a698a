-- One value of the document, or one thing that it lacks. A missing row's entry is the array's first, as a pattern.
with used as (
    select * from documents.used_values where subject = $subject and (counts or value is not null)
),

kinds as (
    select pointer, wanted_kind from documents.leaves where reading_id = (select any_value(reading_id) from used)
)

select
    position, pointer as name, coalesce(value ->> '$', value) as value, printed, status, reason, page, box,
    regexp_extract(pointer, '[^/]*(/\d+)*$').replace('~1', '/').replace('~0', '~').replace('_', ' ') as title,
    regexp_replace(pointer, '/[^/]*(/\d+)*$', '')[2:].replace('/', ' › ').replace('_', ' ') as group_title,
    {'pointer': pointer || if(cause = 'row_missing', '/-', '')} as target,
    if(
        cause = 'row_missing',
        (select data from documents.records where subject = $subject) -> (pointer || '/0'),
        value
    ) ->> '$' as entry,
    if(wanted_kind = 'date' and not regexp_matches(coalesce(value, 'null'), '^(null|"\d{4}-)'), 'printed date', wanted_kind)
        as kind
from used
left join kinds using (pointer)
order by position, pointer
