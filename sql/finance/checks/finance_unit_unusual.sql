-- A statement's unit is not its ticker's usual one, and nothing confirms it.
-- severity: error
-- on: finance.unit_changes
-- into: finance.subject_findings
select
    subject,
    format(
        'The unit is {}, but this ticker usually reports in {}, and no page confirms the change. Check UNIT_TYPE.',
        coalesce(unit, 'another'), coalesce(usual_unit, 'another')
    ) as message,
    usual_unit as expected,
    unit as found
from finance.unit_changes
where not is_supported
