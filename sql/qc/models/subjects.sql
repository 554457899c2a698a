-- One row per subject, of any domain, with its status and the reason for it. An error from a project's own check flags
-- it too. A flagged subject `is_confirmed` once a person has ruled that all its errors are right.
with errors as (
    select
        domain,
        subject,
        min(message) filter (is_custom and severity = 'error' and explanation is null) as custom_error,
        min(explanation) filter (is_custom and severity = 'error') as custom_explanation,
        bool_and(is_confirmed) filter (severity = 'error' and explanation is null) as are_confirmed
    from qc.findings
    group by all
),

judged as (
    select
        domain,
        subject,
        case
            when custom_error is not null then 'flagged'
            when custom_explanation is not null and is_trusted(status) then 'accepted'
            else coalesce(status, 'unverified')
        end as status,
        coalesce(
            case when subjects.status is distinct from 'flagged' then custom_error end,
            reason,
            'Only a check of this project names it.'
        ) as reason,
        if(custom_error is null, delivered_status, 'flagged') as delivered_status,
        are_confirmed
    from qc.domain_subjects as subjects
    full join errors using (domain, subject)
)

select domain, subject, status, reason, delivered_status, status = 'flagged' and coalesce(are_confirmed, false) as is_confirmed
from judged
order by domain, subject
