-- One subject or value that is new, changed or lost. It is a regression if its status fell, or if it was trusted and
-- is now different or gone.
with subjects as (
    select
        domain,
        subject,
        case when earlier.side is null then 'new' when later.side is null then 'lost' else 'changed' end as change,
        earlier.status as status_before,
        later.status as status_after,
        change <> 'changed' as differs
    from (from compared_subjects where side = 'before') as earlier
    full join (from compared_subjects where side = 'after') as later using (domain, subject)
    where earlier.status is distinct from later.status
),

changes as (
    select 'subject' as kind, * from subjects
    union all by name
    select 'value' as kind, * from paired_values
    where differs or status_rank(status_before) <> status_rank(status_after)
)

select
    kind, domain, subject, item, change, before, after, status_before, status_after,
    change <> 'new' and (
        differs and status_rank(status_before) = 1
        or change = 'changed' and status_rank(status_after) > status_rank(status_before)
    ) as is_regression
from changes
order by is_regression desc, domain, subject, kind, position, item, before, after
