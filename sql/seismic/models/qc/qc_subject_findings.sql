-- One finding on a claim. That it is false follows from its basis, unless that rests on another survey or on trace
-- header bytes that `metadata_hash` may not cover.
-- into: qc_seismic.subject_findings
with compared as (
    select distinct path, line from seismic.statements where other_survey_id is not null
),

settled as (
    select subject
    from seismic.verdicts
    anti join compared using (path, line)
    where verdict = 'FAIL' and not contains(replace(evidence, 'header bytes 181-188', ''), 'trace header bytes')
)

select *, check_name = 'seismic_claim_false' and subject in (from settled) as follows_from_basis
from seismic.claim_findings
