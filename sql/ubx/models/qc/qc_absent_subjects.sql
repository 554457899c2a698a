-- One printed table that is no subject of its own, because a delivered reading stands for it.
-- into: qc_ubx.absent_subjects
select subject from ubx.subject_bases anti join ubx.table_subjects using (subject) where not is_delivered
