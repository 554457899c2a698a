-- One attempt, with what came of it. One that `is_same_task` was set the task that its subject would be set today.
-- into: qc.domain_attempts
select
    'DOMAIN' as domain,
    attempts.* exclude (reading),
    case
        when failure is not null then 'failed'
        when attempt_id not in (select attempt_id from qc_DOMAIN.standing_attempts) then 'lapsed'
        when reading is null then 'failed'
        when attempt_id in (select reading_id from qc_DOMAIN.used_readings) then 'used'
        else 'not_used'
    end as outcome,
    (subject, basis) in (select subject, basis from qc_DOMAIN.bases where is_same_task) as is_same_task
from raw.DOMAIN_attempts as attempts
