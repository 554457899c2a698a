-- A person excluded the statement's filing.
-- severity: error
-- on: finance.exclusions
-- into: finance.subject_findings
select subject, format('Its filing was excluded: {}.', rtrim(exclusion, '.')) as message
from finance.exclusions
