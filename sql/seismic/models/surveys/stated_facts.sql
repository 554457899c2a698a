-- One row per fact of a usable survey, as its reader gave it.
select surveys.survey_id, unnest(files.facts, recursive := true)
from seismic.surveys as surveys
inner join raw.seismic_surveys as files using (path)
where surveys.failure is null
