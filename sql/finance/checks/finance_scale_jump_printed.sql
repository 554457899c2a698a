-- A figure is about 1,000 times its neighbours, or a thousandth of them, and is printed so.
-- severity: warn
-- on: finance.scale_jumps
-- into: finance.subject_findings
select
    subject,
    description || '. It matches its page: check the caption''s unit.' as message,
    other_amount as expected,
    amount as found,
    page
from finance.scale_jumps
where is_confirmed
