-- One attempt that was made from what its statement's inputs now say, with its filing.
select attempts.*, filing
from qc_finance.standing_attempts as attempts
inner join finance.subject_bases using (subject)
