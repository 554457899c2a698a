-- What came of one UBX attempt, as sql/qc takes it.
-- into: qc.domain_outcomes
select
    attempt_id,
    case
        when attempts.basis is distinct from subjects.basis then 'lapsed'
        when reading is null then 'failed'
        when attempt_id = reading_id then 'used'
        else 'not_used'
    end as outcome
from raw.ubx_attempts as attempts
left join ubx.subjects as subjects using (subject)
