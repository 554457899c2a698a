-- One finance subject, as sql/qc takes it.
-- into: qc.domain_subjects
select
    subject, status, reason, delivered_status, basis,
    coalesce(has_figures, false) and not is_excluded as is_extractable
from finance.statements
left join finance.model_pages using (subject)
union all
select subject, 'flagged', message, 'flagged', basis, false from finance.unplaced_files
