-- What is left to do about the subject.
select diagnosis, action, autonomous, details
from qc.triage
where subject = $1
