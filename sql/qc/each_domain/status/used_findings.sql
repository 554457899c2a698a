-- One finding on a subject or on the reading that it uses, with a person's acceptance of an error as its explanation.
-- The reading was chosen without that. An acceptance covers no reading that was made after it, and no empty one.
with findings as (
    select subject, found_on.*
    from qc_DOMAIN.used_readings
    inner join qc_DOMAIN.reading_findings as found_on using (reading_id)
    union all by name
    select * from qc_DOMAIN.subject_findings
),

acceptances as (
    select rulings.*
    from qc_DOMAIN.rulings
    inner join qc_DOMAIN.used_readings using (subject)
    where ruling = 'accept' and not is_replaced and not is_empty and (origin <> 'attempt' or reading_id < decision_id)
),

ruled as (
    select findings.*, (
        select 'Accepted: ' || arg_max(acceptances.reason, decision_id)
        from acceptances
        where rules_on(acceptances, findings)
            and findings.severity = 'error' and findings.explanation is null and findings.is_exclusion is not true
    ) as acceptance
    from findings
    where is_exclusion or subject not in (select subject from findings where is_exclusion)
)

select * replace (coalesce(explanation, acceptance) as explanation) from ruled
