-- One published value of a configuration key. A warehouse with no table of keys has none.
select subject, name as item, position, value, status
from qc_ubx.used_values
semi join ubx.keys using (subject)
