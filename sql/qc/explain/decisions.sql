-- One decision of a person on the subject, with its state.
select
    decision_id, strftime(decided_at::timestamp, '%Y-%m-%d %H:%M') as decided_at,
    decided_by, ruling, state, reason as note
from qc.decisions
where subject = $1
order by decision_id
