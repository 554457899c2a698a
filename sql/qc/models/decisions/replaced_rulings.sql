-- One acceptance or rejection that rules on no finding any more: later ones rule on them all, or a later correction or
-- exclusion took them away. A domain applies an acceptance itself, and not to a reading that was made after it.
-- into: qc.replaced_decisions
with changes as (
    select subject, basis, max(decision_id) as changed_by
    from qc.standing_decisions
    where ruling = 'exclude' or ruling = 'correct' and target in (select attempt_id from qc.attempts where outcome = 'used')
    group by subject, basis
),

judged as (
    select
        decision_id,
        subject,
        is_replaced or coalesce(changed_by > decision_id, false) and not exists (
            from qc.all_findings as findings
            where findings.subject = ruled.subject and same_ruled_finding(findings, ruled)
                and (ruled.ruling = 'reject' or is_custom or severity = 'warn' or explanation is not null)
        ) as is_gone
    from qc.ruled_findings as ruled
    left join changes using (subject, basis)
)

select decision_id, subject
from judged
group by decision_id, subject
having bool_and(is_gone)
