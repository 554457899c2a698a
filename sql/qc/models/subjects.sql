-- One row per subject, of any domain, with its status and the reason for it. An error from a project's own check flags
-- it too. A flagged subject `is_confirmed` once a person has ruled that all its errors are right.
with named as (
    select domain, subject, bool_and(is_confirmed) filter (severity = 'error' and explanation is null) as are_confirmed
    from qc.findings
    group by all
),

checked as (
    select
        domain, subject, reason, delivered_status, are_confirmed, custom_errors,
        coalesce(status, 'unverified') as checked_status,
        coalesce(basis, '') as basis
    from qc.domain_subjects
    full join named using (domain, subject)
    left join qc.custom_errors as custom using (subject)
)

select
    domain,
    subject,
    final_status(checked_status, custom_errors, basis) as status,
    coalesce(
        custom_reason(checked_status, custom_errors, basis), reason, 'Only a check of this project names it.'
    ) as reason,
    if(custom_error(custom_errors, basis) is null, delivered_status, 'flagged') as delivered_status,
    status = 'flagged' and coalesce(are_confirmed, false) as is_confirmed
from checked
order by domain, subject
