-- No rule understood a claim, or a part of it, and no LLM found it in the text header.
-- severity: warn
-- on: seismic.verdicts
-- into: seismic.claim_findings
select subject, concat_ws(' ', not_understood, proposals.message) as message, claimed_value as found
from seismic.verdicts
left join seismic.proposals as proposals using (subject)
where not_understood is not null and agrees is not true
