-- One row per attempt. Its outcome (used, not_used, failed, lapsed or recorded) is worked out in every build.
with outcomes as (
    select attempt_id, min(outcome) as outcome
    from qc.domain_outcomes
    group by attempt_id
)

select
    domain,
    subject,
    extractor,
    coalesce(outcome, 'lapsed') as outcome,
    cost_usd,
    input_tokens,
    output_tokens,
    action,
    failure,
    campaign,
    cycle,
    created_at,
    attempt_id
from qc.recorded_attempts
left join outcomes using (attempt_id)
order by attempt_id
