-- One row per subject of a decision. Its state is standing, withdrawn, replaced by a later one, or lapsed because the
-- subject's inputs changed or the ledger lacks the reading that it made.
select
    decision_id,
    decisions.domain,
    subject,
    ruling,
    decisions.reason,
    decided_by,
    decided_at,
    case
        when decision_id not in (select decision_id from qc.standing_decisions) then 'withdrawn'
        when standing.basis is distinct from coalesce(subjects.basis, '') then 'lapsed'
        when ruling = 'correct' and target not in (select attempt_id from qc.recorded_attempts) then 'lapsed'
        when (decision_id, subject) in (select decision_id, subject from qc.replaced_decisions) then 'replaced'
        else 'standing'
    end as state,
    findings
from raw.decisions
left join (select distinct decision_id, subject, basis from qc.standing_decisions) as standing using (decision_id, subject)
left join qc.domain_subjects as subjects using (subject)
where ruling <> 'withdraw'
order by decision_id, subject
