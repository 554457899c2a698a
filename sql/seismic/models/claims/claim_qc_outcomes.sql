-- What came of one attempt on a claim, as sql/qc takes it.
-- into: qc.domain_outcomes
select
    attempt_id,
    case
        when attempts.basis is distinct from claims.basis then 'lapsed'
        when attempt_id in (select attempt_id from seismic.proposals where agrees) then 'used'
        else 'not_used'
    end as outcome
from raw.seismic_attempts as attempts
left join seismic.claims as claims using (subject)
where reading.proposal is not null
