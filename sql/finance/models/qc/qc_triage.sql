-- One statement that has an action left or needs a person. An allowlisted one has neither: it is already accepted.
-- into: qc.domain_triage
-- stored: never
select subject, diagnosis, action, confidence, details, reader_can_try, llm_can_try, needs_approval
from finance.triage
where action <> 'allowlist'
