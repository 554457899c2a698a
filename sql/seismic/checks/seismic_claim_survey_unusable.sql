-- A claim names a survey that is unknown, ambiguous or unreadable.
-- severity: error
-- on: seismic.claims
-- into: seismic.claim_findings
select subject, failure as message, survey_id as found
from seismic.claims
where failure is not null and not is_broken
