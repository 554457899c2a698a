-- One finding on a subject, whichever reading it uses. It has the columns of a finding on a reading, and two more.
-- stored: never
select
    subject, check_name, severity, message, path,
    false as follows_from_basis,  -- it cannot change while the basis stays, so a decision covers it in any wording
    false as is_exclusion  -- it hides the subject's other findings, and cannot be accepted
from qc.file_findings
where domain = 'DOMAIN'
