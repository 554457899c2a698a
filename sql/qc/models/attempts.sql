-- One row per attempt. Its outcome (used, not_used, failed, lapsed or recorded) is worked out in every build.
-- columns: domain varchar, subject varchar, extractor varchar, outcome varchar, cost_usd double, input_tokens bigint,
-- columns: output_tokens bigint, action varchar, failure varchar, campaign varchar, cycle bigint,
-- columns: created_at timestamp, attempt_id varchar
select
    attempts.domain,
    subject,
    extractor,
    if(attempts.outcome = 'not_used', coalesce(evidence.outcome, 'not_used'), attempts.outcome) as outcome,
    cost_usd,
    input_tokens,
    output_tokens,
    action,
    failure,
    campaign,
    cycle,
    created_at,
    attempt_id
from qc.domain_attempts as attempts
left join qc.evidence_attempts as evidence using (attempt_id)
order by attempt_id
