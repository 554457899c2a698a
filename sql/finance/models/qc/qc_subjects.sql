-- One finance subject, as sql/qc takes it.
-- into: qc.domain_subjects
select subject, status, reason, delivered_status, basis from finance.statements
union all
select subject, 'flagged', message, 'flagged', basis from finance.unplaced_files
