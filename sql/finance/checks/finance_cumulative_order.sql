-- Revenue falls as the period grows, and no page confirms this figure.
-- severity: error
-- on: finance.period_verdicts
-- into: finance.subject_findings
select
    subject,
    description || '. No page confirms this figure: check its heading, or add the report.' as message,
    expected,
    found,
    page,
    row_number,
    column_number
from finance.period_verdicts
where kind = 'order' and cause = 'unexplained'
