-- A line of a claim file is not a claim.
-- severity: error
-- on: seismic.claims
-- into: seismic.claim_findings
select subject, failure as message
from seismic.claims
where is_broken
