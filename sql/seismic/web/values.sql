-- What the claim says, with the place in the file that bears on it.
select position, name, value, printed, status, reason, if(contains(reason, evidence), null, 'Evidence: ' || evidence) as support
from (from qc_seismic.used_values where subject = $subject)
inner join (select subject, evidence from seismic.verdicts) using (subject)
