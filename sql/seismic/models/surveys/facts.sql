-- One row per thing that a survey's file states, with its evidence. Of an attribute's facts, the lowest rank counts:
-- 1 for the axes, 2 for the binary header and VDS metadata, 3 and up for the text header. One that is `derived` is
-- computed from others, and a `label` says which point, field or entry it is about.
-- columns: survey_id varchar, attribute varchar, text varchar, number double, unit varchar, evidence varchar,
-- columns: rank bigint, negated boolean, placeholder boolean, card bigint, step_number bigint, label varchar,
-- columns: derived boolean
select
    survey_id,
    attribute,
    case
        -- NO RESIDUAL STATICS denies no other statics.
        when negated and attribute = 'processing_step' then seismic_qualified(
            facts.text, coalesce(seismic_after_denial(facts.text, evidence), seismic_before_step(facts.text, evidence))
        )
        when negated and attribute = 'migration' then seismic_qualified(facts.text, seismic_after_denial(facts.text, evidence))
        -- An importer writes metres for a grid in feet.
        when length_unit = 'ft' and attribute = 'crs_unit' and rank = 9 and facts.text = 'metre' then 'foot'
        else facts.text
    end as text,
    number,
    case
        when length_unit = 'ft' and facts.unit = 'm' and regexp_matches(evidence, 'SurveyCoordinateSystem($|/Origin|/\w+Spacing)') then 'ft'
        else facts.unit
    end as unit,
    evidence,
    rank,
    negated,
    placeholder,
    card,
    step_number,
    label,
    derived
from seismic.stated_facts as facts
left join seismic.length_units using (survey_id)
