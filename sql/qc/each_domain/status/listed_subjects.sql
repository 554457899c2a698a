-- One subject that exists.
-- into: qc.listed_subjects
-- stored: never
select 'DOMAIN' as domain, subject, basis
from qc_DOMAIN.subjects
anti join qc_DOMAIN.absent_subjects using (subject)
