-- One row per subject of a decision. Its state is standing, withdrawn, replaced by a later one, or lapsed because the
-- subject's inputs changed or the ledger lacks the reading that it made.
-- columns: decision_id varchar, domain varchar, subject varchar, ruling varchar, reason varchar, decided_by varchar,
-- columns: decided_at timestamp, state varchar,
-- columns: findings struct(check_name varchar, message varchar, expected varchar, found varchar, follows_from_basis boolean)[]
select
    decision_id,
    domain,
    subject,
    ruling,
    reason,
    decided_by,
    decided_at,
    case
        when decision_id in (select target from raw.decisions where ruling = 'withdraw') then 'withdrawn'
        -- Such a correction may have given its subject another id.
        when ruling = 'correct' and target in (select attempt_id from qc.evidence_attempts where outcome = 'used') then 'standing'
        when (decision_id, subject) not in (select decision_id, subject from qc.standing_decisions) then 'lapsed'
        when (subject in (select subject from qc.listed_subjects)) = (domain = 'custom') then 'lapsed'
        when ruling = 'correct' and target not in (select attempt_id from qc.attempts) then 'lapsed'
        when (decision_id, subject) in (select decision_id, subject from qc.replaced_decisions) then 'replaced'
        else 'standing'
    end as state,
    findings
from raw.decisions
where ruling <> 'withdraw'
order by decision_id, subject
