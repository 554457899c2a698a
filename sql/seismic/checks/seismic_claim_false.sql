-- The survey's file states something other than what is claimed.
-- severity: error
-- on: seismic.verdicts
-- into: seismic.claim_findings
select
    subject,
    format('The claim on {} of {} is false. {} See {}.', claim_key, survey_id, message, evidence) as message,
    actual_value as expected,
    claimed_value as found
from seismic.verdicts
where verdict = 'FAIL'
