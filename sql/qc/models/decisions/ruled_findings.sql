-- One row per finding that a person was shown, and accepted or rejected. Of the rulings on one finding the latest holds,
-- and each earlier one `is_replaced`.
with shown as (
    select subject, basis, decision_id, ruling, reason, unnest(findings, recursive := true)
    from qc.standing_decisions
    where ruling in ('accept', 'reject')
),

marked as (
    select *, check_name in (select check_name from settings.checks where domain = 'custom') as is_custom
    from shown
)

select
    earlier.* exclude (is_custom),
    exists (
        from marked as later
        where later.subject = earlier.subject and later.basis = earlier.basis and later.decision_id > earlier.decision_id
            and if(earlier.is_custom, same_custom_finding(earlier, later), same_ruled_finding(later, earlier))
    ) as is_replaced
from marked as earlier
