-- One row per attempt that gave no reading.
-- into: qc.domain_outcomes
select
    domain,
    attempt_id,
    'failed' as outcome
from qc.recorded_attempts
where failure is not null
