-- One false claim.
-- into: qc.domain_triage
select subject, 'false_claim' as diagnosis, 'flag_review' as action, 1.0::double as confidence, reason as details
from qc_finance.final_statuses
semi join (from finance.claim_verdicts where verdict = 'FAIL') using (subject)
where status = 'flagged'
