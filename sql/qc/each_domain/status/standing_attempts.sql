-- One attempt that was made from what its subject's inputs now say.
select *
from raw.DOMAIN_attempts
semi join qc_DOMAIN.bases using (subject, basis)
