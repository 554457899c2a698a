-- One choice of a canonical manual that a later choice for the same message replaces, as sql/qc takes it.
-- into: qc.replaced_decisions
select decision_id, subject
from ubx.final_ballots
inner join qc_ubx.standing_decisions using (subject)
where ruling = 'canonical'
qualify decision_id < max(decision_id) filter (status <> 'flagged') over (partition by vote_id)
