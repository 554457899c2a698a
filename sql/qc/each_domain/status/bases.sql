-- One basis under which a record in the ledger stands for a subject: its present one, or an earlier one.
-- stored: never
select subject, basis, true as is_same_task
from qc_DOMAIN.subjects

union all

select subject, earlier_basis, is_same_task
from qc_DOMAIN.earlier_bases
semi join qc_DOMAIN.subjects using (subject)
