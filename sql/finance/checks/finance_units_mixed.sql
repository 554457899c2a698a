-- A statement's unit is not its ticker's usual one, but its page or a comparative confirms it.
-- severity: warn
-- on: finance.unit_changes
-- into: finance.subject_findings
select
    subject,
    format(
        'The unit is {}, but this ticker usually reports in {}. Compare amounts, not printed values.',
        coalesce(unit, 'another'), coalesce(usual_unit, 'another')
    ) as message,
    usual_unit as expected,
    unit as found
from finance.unit_changes
where is_supported
