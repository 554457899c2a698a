-- One row per finding on a reading in use. One with an explanation does not flag its subject.
select
    domain,
    subject,
    check_name,
    severity,
    message,
    expected,
    found,
    page,
    explanation,
    path,
    line,
    source_path,
    box
from qc.domain_findings
order by domain, subject, severity, check_name, page, message
