-- One survey whose VDS file hides SEG-Y files of the same id.
select survey_id, format('It has the id of {}, which is not used.', string_agg(files.path, ', ' order by files.path)) as hiding
from raw.seismic_surveys as files
inner join seismic.surveys as surveys using (survey_id)
where files.format <> surveys.format
group by survey_id
