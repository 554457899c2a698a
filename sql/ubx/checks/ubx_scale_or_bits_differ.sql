-- A scale or a bit range differs from the page. The export takes the page's.
-- severity: warn
-- on: ubx.page_ties
-- into: ubx.page_findings
select reading_id, message || '; the export takes the page''s' as message, expected, found, page, box
from ubx.page_differences
where kind = 'detail' and verdict <> 'refutes'
