-- One correction whose reading is not in use, and each of whose `places` a later correction changed again.
-- into: qc.replaced_decisions
with changed as (
    select subject, decision_id, target, unnest(places) as place
    from qc.standing_decisions
    where ruling = 'correct'
),

judged as (
    select *, decision_id < max(decision_id) over (partition by subject, place) as is_changed_again
    from changed
)

select decision_id, subject
from judged
where target not in (select attempt_id from qc.attempts where outcome = 'used')
group by decision_id, subject
having bool_and(is_changed_again)
