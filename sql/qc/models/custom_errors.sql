-- One row per subject on which a check of the project's own found errors. Each has a person's acceptances, by the basis
-- that they were given on. A domain passes `custom_errors` to `final_status`, so that its views and exports obey them.
with numbered as (
    select
        * replace (
            coalesce(nfc_normalize(subject), 'custom/' || check_name) as subject, coalesce(message, check_name) as message
        ),
        row_number() over () as finding_number
    from qc.custom_findings
    where severity = 'error'
),

acceptances as (
    select finding_number, basis, min(rtrim(explanation, '.') || '. ' || numbered.message) as acceptance
    from numbered
    inner join qc.accepted_findings as accepted
        on numbered.subject = accepted.subject and same_custom_finding(numbered, accepted)
    group by finding_number, basis
),

by_finding as (
    select finding_number, map(list(basis order by basis), list(acceptance order by basis)) as acceptances
    from acceptances
    group by finding_number
)

select subject, list(struct_pack(message, acceptances) order by message) as custom_errors
from numbered
left join by_finding using (finding_number)
group by subject
