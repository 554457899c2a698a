-- One row per subject, of any domain, with its status and the reason for it.
select
    domain,
    subject,
    status,
    reason,
    delivered_status
from qc.domain_subjects
order by domain, subject
