-- The ids, length, fields, groups or units differ from the table that the manual prints.
-- severity: error
-- on: ubx.page_ties
-- into: ubx.page_findings
select reading_id, message, expected, found, page, box
from ubx.page_differences
where kind <> 'detail'
