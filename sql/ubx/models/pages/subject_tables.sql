-- One subject, and the printed table that it stands for, if any. It `is_missing` if its manual's extraction lacks it.
-- stored: never
select bases.*, table_id
from ubx.subject_bases as bases
left join ubx.table_subjects as tables using (subject)
where is_delivered or tables.subject is not null
