-- The manual prints a key in two ways, so a person must say which is right.
-- severity: error
-- on: ubx.printed_keys
-- into: ubx.key_findings
select reading_id, obstacle as message, cells as found
from ubx.key_readings
inner join (select subject, obstacle from ubx.printed_keys where is_contradicted) using (subject)
where is_usable
