-- One row per card of a survey's text header.
-- columns: survey_id varchar, card bigint, text varchar
select
    surveys.survey_id,
    generate_subscripts(files.cards, 1) as card,
    unnest(files.cards) as text
from seismic.surveys as surveys
inner join raw.seismic_surveys as files using (path)
where surveys.failure is null
