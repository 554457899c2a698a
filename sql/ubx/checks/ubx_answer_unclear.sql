-- Part of an answer could not be transcribed, and was checked as if it were absent.
-- severity: warn
-- on: ubx.readings
-- into: ubx.structure_findings
select reading_id, 'Part of the answer could not be read: ' || array_to_string(problems, '; ') as message
from ubx.readings
where len(problems) > 0
