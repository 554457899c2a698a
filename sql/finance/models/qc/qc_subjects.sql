-- One statement that a filing may have, or one file that has no place.
-- into: qc_finance.subjects
select subject, basis from finance.subject_bases
union all
select subject, basis from finance.unplaced_files
