-- One row per thing that must hold for a claimed value to be true. Where the claim is that another survey has the
-- same value, that survey's value stands as the one claimed.
with parts as (
    select path, line, survey_id as name, unnest(parts) as part, generate_subscripts(parts, 1) as part_number
    from raw.seismic_claims
),

listed as (
    select
        path, line, name, part_number, part.claim_key, part.claimed_value,
        generate_subscripts(part.statements, 1) as statement_number,
        unnest(part.statements, recursive := true)
    from parts
),

stated as (
    select survey_id, attribute, arg_min({'text': text, 'number': number, 'unit': unit}, (rank, evidence, text)) as fact
    from seismic.facts
    where not (negated or placeholder) and attribute in (select attribute from listed where other_survey_id is not null)
    group by all
)

select
    listed.* exclude (name) replace (
        coalesce(listed.text, fact.text) as text,
        coalesce(listed.number, fact.number) as number,
        coalesce(listed.unit, fact.unit) as unit
    ),
    own.survey_id,
    attributes.type,
    attributes.unit as usual_unit,
    case
        when other_survey_id is null or fact is not null then null
        when other.name is null then format('There is no survey ''{}''.', other_survey_id)
        else coalesce(other.failure, format('{} does not state its {}.', other.survey_id, replace(listed.attribute, '_', ' ')))
    end as obstacle
from listed
left join seismic.attributes as attributes using (attribute)
left join seismic.survey_names as own on listed.name = own.name
left join seismic.survey_names as other on other_survey_id = other.name
left join stated on other.survey_id = stated.survey_id and listed.attribute = stated.attribute
