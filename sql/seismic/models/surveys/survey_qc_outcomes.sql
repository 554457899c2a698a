-- One record of a survey's metadata, and whether that is still what the file holds.
-- into: qc.domain_outcomes
select attempt_id, if(attempts.basis = history.basis, 'used', 'lapsed') as outcome
from raw.seismic_attempts as attempts
left join seismic.survey_history as history using (subject)
where action = 'record_metadata'
