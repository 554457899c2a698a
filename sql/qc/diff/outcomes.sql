-- One subject, and whether the extractor's reading agrees with the one in use. It is a regression if the extractor
-- differs or fails where the reading in use is trusted.
with differences as (
    select subject, list({'item': item, 'in_use': before, 'extractor': after} order by position, item) as differences
    from paired_values
    where differs
    group by subject
),

judged as (
    select
        *,
        case
            when attempt_id is null then 'missing'
            when subject not in (select subject from compared_values where side = 'after') then 'failed'
            when differences is not null then 'differs'
            else 'agrees'
        end as outcome
    from extractor_attempts
    left join differences using (subject)
)

select
    domain, subject, outcome, status, is_in_use,
    if(outcome = 'failed', coalesce(failure, 'The reading holds no value.'), null) as failure,
    if(outcome = 'differs', differences, []) as differences,
    outcome in ('differs', 'failed') and is_trusted(status) as is_regression
from judged
order by is_regression desc, domain, subject
