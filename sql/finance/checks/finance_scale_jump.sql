-- A figure is about 1,000 times its neighbours, or a thousandth of them, and no page confirms it.
-- severity: error
-- on: finance.scale_jumps
-- into: finance.subject_findings
select
    subject,
    description || '. The unit may be wrong: check it against the report.' as message,
    other_amount as expected,
    amount as found,
    page
from finance.scale_jumps
where not is_confirmed
