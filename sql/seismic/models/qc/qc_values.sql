-- What one claim says, beside what the survey's file states.
-- into: qc_seismic.values
-- stored: never
select reading_id, coalesce(claim_key, 'claim') as name, claimed_value as value, actual_value as printed
from seismic.verdicts
inner join seismic.qc_readings using (subject)
