-- One survey that can be read, and that a check of the project's own flags.
select survey_id, path, metadata_hash, custom_error(custom_errors, basis) as reason
from seismic.survey_history
inner join qc.custom_errors as custom using (subject)
where reason is not null
