-- A survey's file cannot be read, so no claim about it can be checked.
-- severity: error
-- on: seismic.surveys
-- into: qc_seismic.subject_findings
select subject, failure || '. Restore the survey, or remove it.' as message
from seismic.surveys
where failure is not null and not is_disputed
