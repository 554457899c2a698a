-- The subject's report, and the pages of its statement.
select source_path as path, pages
from finance.statements
where subject = $1 and source_path is not null
