-- Two filings give a period differently, and no page decides between them.
-- severity: warn
-- on: finance.differing_columns
-- into: finance.subject_findings
select
    subject,
    description || '. Add the reports to tell a restatement from a misreading.' as message,
    earlier_amount as expected,
    amount as found,
    page
from finance.differing_columns
where not is_restatement
