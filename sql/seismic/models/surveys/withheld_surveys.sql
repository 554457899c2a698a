-- One survey that can be read, and that a check of the project's own flags.
select surveys.survey_id, paths, custom_error(custom_errors, basis) as reason
from seismic.surveys as surveys
inner join seismic.survey_history using (subject)
inner join qc.custom_errors as custom using (subject)
where reason is not null
