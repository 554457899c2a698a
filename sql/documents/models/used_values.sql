-- One value of a reading in use, with its final status. A finding of the project's own checks bears on the value that
-- its `pointer` names, and on all that lie under it.
with used as (
    select subject, origin, extractor, verdicts.*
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

-- What was there before any repair. A row that only moved within its array is still at its place on the page.
first_values as (
    select subject, pointer, field, value, verdicts.status, page, box
    from qc_documents.graded_readings
    inner join (select reading_id, is_first_hand from documents.readings) using (reading_id)
    inner join documents.verdicts as verdicts using (reading_id)
    where value is not null and (
        is_best_delivered or is_first_hand and subject not in (select subject from qc_documents.graded_readings
            where is_best_delivered)
    )
),

changed as (
    select reading_id, pointer, true as is_changed
    from used
    anti join first_values using (subject, pointer, value)
    anti join (from first_values where status = 'verified') as moved using (subject, field, value, page, box)
    where origin = 'attempt' and value is not null
)

select
    used.* replace (
        case
            when own_error is not null then 'flagged'
            when acceptance is not null or own_acceptance is not null and is_trusted(status) then 'accepted'
            when is_changed and status = 'verified' then 'repaired'
            else status
        end as status,
        coalesce(own_error, acceptance, if(is_trusted(status), own_acceptance, null), reason)
        || if(is_changed and status = 'consistent' and extractor <> 'person', ' A repair has changed it.', '') as reason
    ),
    is_changed is true and extractor = 'person' as is_set_by_person
from used
left join changed using (reading_id, pointer)
left join own_errors using (subject, pointer)
left join acceptances using (subject, pointer)
