-- One record of a survey's metadata, which repairs nothing and lapses when the metadata changes.
-- into: qc.domain_outcomes
select attempt_id, if(attempts.basis = history.basis, 'recorded', 'lapsed') as outcome
from raw.seismic_attempts as attempts
left join seismic.survey_history as history using (subject)
where action = 'record_metadata'
