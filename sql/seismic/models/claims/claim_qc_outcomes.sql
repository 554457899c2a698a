-- What came of one attempt on a claim, as sql/qc takes it.
-- into: qc.domain_outcomes
select
    attempt_id,
    qc_attempt_outcome(
        attempts.basis, claims.basis, false, attempt_id in (select attempt_id from seismic.proposals where agrees)
    ) as outcome
from raw.seismic_attempts as attempts
left join seismic.claims as claims using (subject)
where reading.proposal is not null
