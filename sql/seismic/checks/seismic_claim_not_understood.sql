-- No rule understood a claim, or a part of it.
-- severity: warn
-- on: seismic.verdicts
-- into: seismic.claim_findings
select subject, not_understood as message, claimed_value as found
from seismic.verdicts
where not_understood is not null
