-- One row per finding on a reading in use. One with an explanation does not flag its subject. One that a person has
-- confirmed still does, but fails no check.
with shown as (
    select *
    from qc.ruled_findings
    semi join (from qc.decisions where state = 'standing') using (decision_id, subject)
    where not is_replaced
),

numbered as (
    select *, row_number() over () as finding_number from qc.all_findings
),

rulings as (
    select
        finding_number,
        'Accepted: ' || arg_max(shown.reason, decision_id) filter (ruling = 'accept') as acceptance,
        bool_or(ruling = 'reject') as is_rejected
    from numbered
    inner join shown on numbered.subject = shown.subject
        and if(is_custom, same_custom_finding(numbered, shown), same_ruled_finding(numbered, shown))
    group by finding_number
)

select
    domain, subject, check_name, severity, message, expected, found, page,
    -- A domain's SQL applies acceptances to its own errors, because they change what it publishes.
    coalesce(explanation, case when is_custom or severity = 'warn' then acceptance end) as explanation,
    coalesce(is_rejected, false)
        or subject in (select subject from qc.decisions where state = 'standing' and ruling = 'exclude') as is_confirmed,
    path, line, source_path, box, is_custom
from numbered
left join rulings using (finding_number)
order by domain, subject, severity, check_name, page, message
