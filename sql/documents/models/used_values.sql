-- One value of a reading in use, with its final status. A finding of the project's own checks bears on the value that
-- its `pointer` names, and on all that lie under it.
with used as (
    select subject, origin, verdicts.*
    from qc_documents.used_readings
    inner join documents.verdicts as verdicts using (reading_id)
),

own_errors as (
    select
        subject, used.pointer,
        min(message) filter (explanation is null) as own_error,
        min(explained(explanation, message)) as own_acceptance
    from used
    inner join qc_documents.custom_findings as findings using (subject)
    where severity = 'error' and starts_with(used.pointer || '/', findings.pointer || '/')
    group by all
),

acceptances as (
    select subject, pointer, min(explained(explanation, message)) as acceptance
    from qc_documents.used_findings
    where severity = 'error' and explanation is not null
    group by all
),

delivered as (
    select subject, pointer, value
    from qc_documents.graded_readings
    inner join documents.verdicts using (reading_id)
    where is_best_delivered
)

select
    used.* replace (
        case
            when own_error is not null then 'flagged'
            when acceptance is not null or own_acceptance is not null and is_trusted(status) then 'accepted'
            when status = 'verified' and origin = 'attempt' and (subject, pointer, value) not in (from delivered where value is not null)
                then 'repaired'
            else status
        end as status,
        coalesce(own_error, acceptance, if(is_trusted(status), own_acceptance, null), reason) as reason
    )
from used
left join own_errors using (subject, pointer)
left join acceptances using (subject, pointer)
