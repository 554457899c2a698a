-- One finding on a claim. An error that a person accepted has an explanation.
select findings.*, (
    select min(accepted.explanation) from qc.accepted_findings as accepted
    where accepted.subject = findings.subject and accepted.basis = claims.basis
        and findings.severity = 'error' and same_finding(findings, accepted)
) as explanation
from seismic.claim_findings as findings
inner join seismic.claims as claims using (subject)
