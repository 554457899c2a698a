-- One acceptance or rejection that rules on no finding any more: later ones rule on them all, or a later correction or
-- exclusion took them away. An acceptance does not cover a reading that was made after it.
-- into: qc.replaced_decisions
with changes as (
    select subject, max(decision_id) as changed_by
    from qc.standing_decisions
    where ruling = 'exclude' or ruling = 'correct' and target in (select attempt_id from qc.attempts where outcome = 'used')
    group by subject
),

judged as (
    select
        decision_id,
        subject,
        is_replaced or coalesce(changed_by > decision_id, false) and not exists (
            from qc.domain_findings as findings
            where rules_on(ruled, findings) and (ruled.ruling = 'reject' or explanation is not null)
        ) as is_gone
    from qc.rulings as ruled
    left join changes using (subject)
)

select decision_id, subject
from judged
group by decision_id, subject
having bool_and(is_gone)
