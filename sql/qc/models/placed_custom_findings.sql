-- One finding of the project's own checks, with its subject's domain. That is `custom` where no domain has the subject.
with findings as (
    select
        coalesce(nfc_normalize(subject), 'custom/' || check_name) as subject,
        check_name, severity, coalesce(message, check_name) as message, expected, found, page, path, line, pointer
    from qc.custom_findings
)

select coalesce(domain, 'custom') as domain, findings.*, false as follows_from_basis
from findings
left join qc.listed_subjects using (subject)
