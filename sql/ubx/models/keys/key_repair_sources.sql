-- A key that is wrong or missing, and the proven row that the reader's repair copies.
select subject, stated
from ubx.printed_keys
semi join (from ubx.key_subjects where not is_trusted(status)) using (subject)
where is_proven
