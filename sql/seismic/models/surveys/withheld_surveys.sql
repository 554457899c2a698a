-- One survey that can be read, and that a check of the project's own flags.
select survey_id, paths, custom_error as reason
from seismic.surveys
inner join qc_seismic.custom_errors using (subject)
where failure is null and custom_error is not null
