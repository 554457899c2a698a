-- One finding on a statement or on its reading in use, with a person's acceptance as its explanation. The reading was
-- chosen, and the filings were compared, without it. An acceptance covers no reading that was made after it, and none
-- that has no table to publish. An excluded statement has only the finding that says so, which cannot be accepted.
with findings as (
    select subject, found_on.*
    from finance.in_use
    inner join finance.reading_findings as found_on using (reading_id)
    union all by name
    select * from finance.subject_findings
),

seen as (
    select subject, basis
    from finance.in_use
    inner join qc.standing_decisions using (subject)
    semi join finance.subject_bases using (subject, basis)
    where ruling = 'accept' and content is not null and (origin <> 'attempt' or reading_id < decision_id)
),

acceptances as (
    select * from qc.accepted_findings semi join seen using (subject, basis)
),

ruled as (
    select findings.*, (
        select min(accepted.explanation) from acceptances as accepted
        where accepted.subject = findings.subject and same_finding(findings, accepted)
            and findings.severity = 'error' and findings.explanation is null
            and findings.check_name <> 'finance_filing_excluded'
    ) as acceptance
    from findings
    where check_name = 'finance_filing_excluded' or subject not in (select subject from finance.exclusions)
)

select * replace (coalesce(explanation, acceptance) as explanation) from ruled
