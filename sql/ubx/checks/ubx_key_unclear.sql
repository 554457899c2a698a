-- A part of a key's answer could not be transcribed.
-- severity: warn
-- on: ubx.key_readings
-- into: ubx.key_findings
select reading_id, rtrim(unnest(problems), '.') as message
from ubx.key_readings
where has_name and key_id is not null and data_type is not null
