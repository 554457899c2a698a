-- Quarters miss their total by more than the tolerance, and no page confirms this figure.
-- severity: error
-- on: finance.period_verdicts
-- into: finance.subject_findings
select
    subject,
    description || '. No page confirms this figure: add the report, or allowlist the year.' as message,
    expected,
    found,
    page,
    row_number,
    column_number,
    explanation
from finance.period_verdicts
where kind = 'arithmetic' and cause = 'unexplained'
