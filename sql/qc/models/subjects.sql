-- One row per subject, of any domain, with its status and the reason for it. An error from a project's own check flags
-- it too. A flagged subject `is_confirmed` once a person has ruled that all its errors are right.
-- columns: domain varchar, subject varchar, status varchar, reason varchar, delivered_status varchar,
-- columns: is_confirmed boolean
with open_errors as (
    select domain, subject, bool_and(is_confirmed) as are_confirmed
    from qc.domain_findings
    where severity = 'error' and explanation is null
    group by all
)

select domain, subject, status, reason, delivered_status, coalesce(are_confirmed, false) as is_confirmed
from qc.domain_statuses
left join open_errors using (domain, subject)
order by domain, subject
