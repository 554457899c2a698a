-- Two filings print a period differently, and each matches its page.
-- severity: warn
-- on: finance.differing_columns
-- into: finance.subject_findings
select
    subject,
    description || '. Both match their pages, so this is a restatement, and both are kept.' as message,
    earlier_amount as expected,
    amount as found,
    page
from finance.differing_columns
where is_restatement
