-- One row per thing that a survey's file states, with its evidence. Of an attribute's facts, the lowest rank counts:
-- 1 for the axes, 2 for the binary header and VDS metadata, 3 and up for the text header.
select
    survey_id,
    attribute,
    -- NO RESIDUAL STATICS denies no other statics.
    if(negated and attribute = 'processing_step', seismic_qualified(facts.text, evidence), facts.text) as text,
    number,
    -- An importer writes metres for a grid in feet.
    case
        when length_unit = 'ft' and facts.unit = 'm' and regexp_matches(evidence, 'SurveyCoordinateSystem($|/Origin|/\w+Spacing)') then 'ft'
        else facts.unit
    end as unit,
    evidence,
    rank,
    negated,
    placeholder,
    card
from seismic.stated_facts as facts
left join seismic.length_units using (survey_id)
