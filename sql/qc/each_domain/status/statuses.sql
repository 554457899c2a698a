-- One subject, with its status and the reason for it. `checked_status` is its status before the project's own checks,
-- whose acceptance never raises it. One that `is_waived` is published on a person's word.
with errors as (
    select
        subject,
        first(
            explained(explanation, message) order by
                explanation is not null, acceptance is null, (reading_id is null) = (explanation is null), position,
                page is null, check_name, message
        ) as first_error,
        bool_or(explanation is null) as has_open_error,
        bool_or(acceptance is not null) as has_acceptance,
        bool_or(reading_id is null and (explanation is null or acceptance is not null)) as fails_any_reading,
        bool_or(is_exclusion) as is_excluded
    from qc_DOMAIN.used_findings
    where severity = 'error'
    group by subject
),

subjects as (
    select subject, coalesce(basis, '') as basis
    from qc_DOMAIN.listed_subjects
    full join (select subject from errors union select subject from qc_DOMAIN.custom_findings) using (subject)
)

select
    'DOMAIN' as domain,
    subject,
    case
        when has_open_error then 'flagged'
        when first_error is not null then coalesce(accepted_status, 'accepted')
        else coalesce(reading_status, 'unverified')
    end as checked_status,
    case
        when custom_error is not null then 'flagged'
        when custom_acceptance is not null and is_trusted(checked_status) then 'accepted'
        else checked_status
    end as status,
    coalesce(
        if(status <> checked_status, coalesce(custom_error, custom_acceptance), null),
        first_error, used.reason, 'Only a check of this project names it.'
    ) as reason,
    if(
        custom_error is not null or fails_any_reading and origin is distinct from 'attempt',
        'flagged', coalesce(used.delivered_status, 'unverified')
    ) as delivered_status,
    coalesce(has_acceptance and not has_open_error, false) as is_waived,
    coalesce(is_excluded, false) as is_excluded,
    coalesce(is_empty, true) as is_empty,
    custom_error, basis, reading_id, path, line, source_path
from subjects
left join (select * rename (status as reading_status) from qc_DOMAIN.used_readings) as used using (subject)
left join errors using (subject)
left join qc_DOMAIN.custom_errors using (subject)
