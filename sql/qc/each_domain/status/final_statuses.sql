-- One subject with its status, also where that rests on the statuses of others.
-- into: qc.domain_statuses
with errors as (
    select subject, min(explained(explanation, message)) as error, bool_or(explanation is null) as is_open
    from qc_DOMAIN.findings
    where severity = 'error' and not is_custom
    group by subject
),

late as (
    select
        subject, source_path as late_path, coalesce(error, reason) as late_reason, error is not null as has_error,
        case when is_open then 'flagged' when has_error then 'accepted' when is_verified then 'verified' else 'unverified' end
            as late_status
    from qc_DOMAIN.final_supports
    left join errors using (subject)
)

select statuses.* replace (
    coalesce(late_status, checked_status) as checked_status,
    coalesce(if(custom_error is null, late_status, null), status) as status,
    coalesce(if(custom_error is null, late_reason, null), reason) as reason,
    coalesce(if(has_error or custom_error is not null and late_status is not null, 'flagged', late_status), delivered_status)
        as delivered_status,
    coalesce(late_status = 'accepted', is_waived) as is_waived,
    coalesce(late_path, source_path) as source_path
)
from qc_DOMAIN.statuses as statuses
left join late using (subject)
