-- An extraction holds only an error, or no figure.
-- severity: error
-- on: finance.readings
-- into: finance.reading_findings
select
    reading_id,
    if(
        page_error is null,
        'The extraction has no figures under a period''s heading. Extract the statement again.',
        format('The extraction holds only PAGE_ERROR: {}. Check its pages and extract it again.', page_error)
    ) as message,
    page_error as found
from finance.readings
anti join (select table_id as reading_id from finance.table_cells where value is not null) using (reading_id)
