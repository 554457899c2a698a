-- One row per finding on a reading in use: open errors first, and among them those with a place on the page.
select
    domain, subject, check_name, severity, message, expected, found, page, explanation, is_confirmed,
    path, line, source_path, box, status
from qc.findings
left join (select domain, subject, status from qc.subjects) using (domain, subject)
order by explanation is not null or is_confirmed, severity, box is null, domain, subject, check_name, page, message
