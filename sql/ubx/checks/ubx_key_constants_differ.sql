-- A key's constant or bit range is not in the manual's table for that key. The export takes the page's.
-- severity: warn
-- on: ubx.unprinted_constants
-- into: ubx.key_findings
select
    reading_id,
    concat_ws(' = ', name, value) as found,
    nearest.name || ' = ' || nearest.value as expected,
    format('The constant {} is not on page {}{}', found, page, coalesce(', which has ' || expected, '')) as message,
    page,
    nearest.box as box
from ubx.unprinted_constants
