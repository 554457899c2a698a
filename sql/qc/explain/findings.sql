-- One finding on the subject, open errors first.
select check_name, severity, message, expected, found, path, line, source_path, page, explanation, is_confirmed
from qc.findings
where subject = $1
order by severity, explanation is not null, line, page, check_name, message
