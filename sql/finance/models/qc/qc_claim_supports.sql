-- One single answer, and whether a report bears it out.
-- into: qc_finance.final_supports
select subject, verdict = 'PASS' as is_verified, message as reason, path as source_path
from finance.claim_verdicts
