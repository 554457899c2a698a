-- A file belongs to no filing, or different files claim one id.
-- severity: error
-- on: finance.unplaced_files
-- into: finance.subject_findings
select
    subject,
    message,
    path,
    null::varchar as expected,
    null::varchar as found,
    null::integer as page,
    null::double[] as box,
    null::varchar as explanation,
    null::integer as row_number,
    null::integer as column_number
from finance.unplaced_files
