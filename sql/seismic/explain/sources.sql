-- The file of the survey, or of the one that the claim is about.
select path, null::integer[] as pages
from seismic.surveys
where subject = $1 or survey_id in (select survey_id from seismic.claims where subject = $1)
