-- One row per subject of a decision. Its state is standing, withdrawn, or lapsed because the subject's inputs changed.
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
        when standing.basis = coalesce(subjects.basis, '') then 'standing'
        else 'lapsed'
    end as state,
    findings
from raw.decisions
left join (select distinct decision_id, subject, basis from qc.standing_decisions) as standing using (decision_id, subject)
left join qc.domain_subjects as subjects using (subject)
where ruling <> 'withdraw'
order by decision_id, subject
