-- What came of one UBX attempt, as sql/qc takes it.
-- into: qc.domain_outcomes
select attempt_id, qc_attempt_outcome(attempts.basis, subjects.basis, reading is null, attempt_id = reading_id) as outcome
from raw.ubx_attempts as attempts
left join ubx.subjects as subjects using (subject)
