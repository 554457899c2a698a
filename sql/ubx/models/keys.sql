-- One configuration key of a manual, as its reading in use has it. The unit is spelled as its source spells it, without
-- one that a bracket gives for another mode.
-- stored: never
-- columns: subject varchar, manual varchar, name varchar, key_id bigint, data_type varchar, scale double, unit varchar,
-- columns: status varchar
select subject, manual, name, key_id, data_type, multiplier as scale, main_unit as unit, status
from ubx.key_subjects
order by subject
