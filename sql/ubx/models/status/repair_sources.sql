-- A subject that is wrong or missing, and the proven table that the reader's repair copies.
select subjects.subject, pages[1] as page, definition
from ubx.subjects as subjects
inner join ubx.table_proofs using (table_id)
inner join ubx.printed_tables using (table_id)
where is_proven and not is_trusted(status)
