-- One finding on a reading in use, with a person's acceptance as its explanation. The reading was chosen without it.
-- An acceptance covers no reading that was made after it, and none that has no layout to publish.
with latest as (
    select subject, max(decision_id) as decision_id from qc.standing_decisions where ruling = 'accept' group by subject
),

ruled as (
    select used.subject, findings.*, (
        select min(accepted.explanation) from qc.accepted_findings as accepted
        where accepted.subject = used.subject and accepted.basis = bases.basis and same_finding(findings, accepted)
            and findings.severity = 'error' and findings.explanation is null and used.layout_id is not null
            and (used.origin <> 'attempt' or used.reading_id < latest.decision_id)
    ) as acceptance
    from ubx.graded_readings as used
    inner join ubx.reading_findings as findings using (reading_id)
    inner join ubx.subject_bases as bases on used.subject = bases.subject
    left join latest on used.subject = latest.subject
    where is_in_use
)

select * replace (coalesce(explanation, acceptance) as explanation) from ruled
