-- One finding that a person was shown, and accepted or rejected. Of the rulings on one finding the latest holds, and
-- each earlier one `is_replaced`.
-- into: qc.rulings
with shown as (
    select subject, decision_id, ruling, reason, unnest(findings, recursive := true)
    from qc_DOMAIN.standing_decisions
    where ruling in ('accept', 'reject')
),

marked as (
    select *, check_name in (select check_name from settings.checks where domain = 'custom') as is_custom
    from shown
)

select *, exists (from marked as later where later.decision_id > earlier.decision_id and rules_on(earlier, later)) as is_replaced
from marked as earlier
