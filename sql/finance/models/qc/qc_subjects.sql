-- One statement that a filing may have, one file that has no place, or one single answer.
-- into: qc_finance.subjects
select subject, basis from finance.subject_bases
union all
select subject, basis from finance.unplaced_files
union all
select subject, basis from finance.claims
