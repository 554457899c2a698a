-- One row per cycle of repair, between the state as delivered and the state now. A subject counts with its delivered
-- status until the cycle of the last attempt that it uses, and with today's status from then on.
with attempts as (
    select *, min(attempt_id) over (partition by campaign, cycle) as first_attempt_id
    from qc.attempts
    where outcome not in ('lapsed', 'recorded') and cycle > 0
),

numbered as (
    select *, dense_rank() over (order by first_attempt_id) as step from attempts
),

cycles as (
    select
        step, 'Cycle ' || step as name, count(*) as attempt_count, sum(cost_usd) as cost_usd,
        bool_or(cost_usd is null and input_tokens > 0) as has_unpriced
    from numbered
    group by step
),

now as (
    select count(*) + 1 as step, 'Now' as name from cycles
),

steps as (
    select * from cycles
    union all by name select 0 as step, 'As delivered' as name
    union all by name select * from now
),

subjects as (
    select
        subject, status, delivered_status,
        coalesce(max(numbered.step) filter (outcome = 'used'), now.step) as settled_at
    from qc.subjects
    left join numbered using (domain, subject)
    cross join now
    group by subject, status, delivered_status, now.step
)

select
    step, name, attempt_count, cost_usd, has_unpriced,
    count(*) as subject_count,
    count(*) filter (if(settled_at <= step, status, delivered_status) is distinct from 'flagged') as passing_count
from steps
cross join subjects
group by all
order by step
