-- A three-month column repeats a cumulative one, and is left out of the quarters.
-- severity: warn
-- on: finance.copied_quarters
-- into: finance.subject_findings
select
    subject,
    format(
        '{} repeats figures of {}, so it is not used as a quarter. Check its heading.',
        period_name, copied_period
    ) as message,
    page
from finance.copied_quarters
