-- The claim as it was made, with its verdict.
select claim_key, claimed_value, actual_value, verdict, path, line, evidence as note
from seismic.verdicts
where subject = $1
