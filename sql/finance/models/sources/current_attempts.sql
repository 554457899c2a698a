-- One attempt that was made from its subject's present inputs.
select attempts.*, filing
from raw.finance_attempts as attempts
inner join finance.subject_bases using (subject, basis)
