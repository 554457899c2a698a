-- One row per finding that a person was shown and accepted. Compare it with `same_finding`.
with shown as (
    select subject, basis, decision_id, reason, unnest(findings, recursive := true)
    from qc.standing_decisions
    where ruling = 'accept'
)

select subject, basis, check_name, message, expected, found, 'Accepted: ' || arg_max(reason, decision_id) as explanation
from shown
group by all
