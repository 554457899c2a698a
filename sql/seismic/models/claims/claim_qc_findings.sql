-- One finding on a claim, as sql/qc takes it.
-- into: qc.domain_findings
select subject, check_name, severity, message, expected, found, path, line, source_path, explanation, follows_from_basis
from seismic.ruled_findings
inner join seismic.claims using (subject)
