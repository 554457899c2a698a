-- One row per thing that a survey's file states, with its evidence. Of an attribute's facts, the lowest rank counts:
-- 1 for the axes, 2 for the binary header and VDS metadata, 3 and up for the text header.
with listed as (
    select surveys.survey_id, unnest(files.facts) as fact
    from seismic.surveys as surveys
    inner join raw.seismic_surveys as files using (path)
    where surveys.failure is null
)

select
    survey_id,
    fact.attribute,
    fact.text,
    fact.number,
    fact.unit,
    fact.evidence,
    fact.rank,
    fact.negated,
    fact.placeholder,
    fact.card
from listed
