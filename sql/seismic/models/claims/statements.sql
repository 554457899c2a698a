-- One row per thing that must hold for a claimed value to be true. Where the claim is that another survey has the
-- same value, that survey's value stands as the one claimed; `is_unlike` if one of the two mentions more than the other.
with parts as (
    select path, line, nfc_normalize(survey_id) as name, unnest(parts) as part, generate_subscripts(parts, 1) as part_number
    from raw.seismic_claims
),

listed as (
    select
        path, line, name, part_number, part.claim_key, part.claimed_value, part.words,
        generate_subscripts(part.statements, 1) as statement_number,
        unnest(part.statements, recursive := true)
    from parts
),

shared as (
    select * from seismic.facts
    where not (negated or placeholder) and attribute in (select attribute from listed where other_survey_id is not null)
    qualify rank() over (partition by survey_id, attribute order by rank) = 1
),

stated as (
    select
        survey_id, attribute,
        arg_min({'text': text, 'number': number, 'unit': unit}, (evidence, text, number)) as fact,
        list_sort(list_distinct(list(coalesce(lower(text), number::varchar)))) as mentions
    from shared
    group by survey_id, attribute
)

select
    listed.* exclude (name) replace (
        coalesce(listed.text, stated.fact.text) as text,
        coalesce(listed.number, stated.fact.number) as number,
        coalesce(listed.unit, stated.fact.unit, if(attributes.unit = 'm', other_lengths.length_unit, null)) as unit
    ),
    own.survey_id,
    attributes.type,
    if(attributes.unit = 'm' or starts_with(listed.attribute, 'false_'), lengths.length_unit, attributes.unit) as usual_unit,
    listed.attribute <> 'crs_name' and len(stated.mentions || ours.mentions) > 2 and stated.mentions <> ours.mentions as is_unlike,
    case
        when other_survey_id is null or stated.fact is not null then null
        when other.name is null then format('There is no survey ''{}''.', other_survey_id)
        else coalesce(other.failure, format('{} does not state its {}.', other.survey_id, replace(listed.attribute, '_', ' ')))
    end as obstacle
from listed
left join seismic.attributes as attributes using (attribute)
left join seismic.survey_names as own on listed.name = own.name
left join seismic.survey_names as other on nfc_normalize(other_survey_id) = other.name
left join stated on other.survey_id = stated.survey_id and listed.attribute = stated.attribute
left join stated as ours on own.survey_id = ours.survey_id and listed.attribute = ours.attribute
left join seismic.length_units as lengths on own.survey_id = lengths.survey_id
left join seismic.length_units as other_lengths on other.survey_id = other_lengths.survey_id
