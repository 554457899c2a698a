-- One attempt that was made from what its subject's inputs now say.
select attempts.* replace (bases.basis as basis), filing
from raw.finance_attempts as attempts
inner join finance.subject_bases as bases using (subject)
where attempts.basis = bases.basis
    or (subject, attempts.basis) in (select subject, earlier_basis from qc.earlier_bases)
