-- One subject whose pages are known.
-- into: qc.extractable_subjects
-- stored: never
select subject from ubx.subject_pages where pages is not null
