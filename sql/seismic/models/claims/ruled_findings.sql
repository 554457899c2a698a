-- One finding on a claim. An error that a person accepted has an explanation. That a claim is false follows from its
-- basis, unless that rests on another survey or on trace header bytes that `metadata_hash` may not cover.
with compared as (
    select distinct path, line from seismic.statements where other_survey_id is not null
),

settled as (
    select subject
    from seismic.verdicts
    anti join compared using (path, line)
    where verdict = 'FAIL' and not contains(replace(evidence, 'header bytes 181-188', ''), 'trace header bytes')
),

findings as (
    select *, check_name = 'seismic_claim_false' and subject in (from settled) as follows_from_basis
    from seismic.claim_findings
)

select findings.*, (
    select min(accepted.explanation) from qc.accepted_findings as accepted
    where accepted.subject = findings.subject and accepted.basis = claims.basis
        and findings.severity = 'error' and same_ruled_finding(findings, accepted)
) as explanation
from findings
inner join seismic.claims as claims using (subject)
