-- One finding on a survey, as sql/qc takes it.
-- into: qc.domain_findings
select subject, check_name, severity, message, expected, found, path, path as source_path
from seismic.survey_findings
inner join seismic.surveys using (subject)
