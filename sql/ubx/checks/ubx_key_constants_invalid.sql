-- A key's constant or bit range has no name or value, does not fit the type, is listed twice or overlaps another.
-- severity: warn
-- on: ubx.key_constants
-- into: ubx.key_findings
select reading_id, concat_ws(' ', 'The constant', nullif(name, ''), fault) as message, value::varchar as found
from ubx.key_constants
where fault is not null
