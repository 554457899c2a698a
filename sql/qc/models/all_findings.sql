-- One row per finding of a domain's checks or of the project's own, before any decision.
select *, false as is_custom
from qc.domain_findings

union all by name

select
    coalesce(subjects.domain, 'custom') as domain,
    coalesce(subject, 'custom/' || check_name) as subject,
    check_name, severity, coalesce(message, check_name) as message, expected, found, page, path, line,
    true as is_custom
from (select * replace (nfc_normalize(subject) as subject) from qc.custom_findings)
left join (select domain, subject from qc.domain_subjects) as subjects using (subject)
