-- One thing that the file states: about the claim's attributes, or for a survey, about any. The lowest rank counts.
with wanted as (
    select claims.survey_id, attribute
    from seismic.claims as claims
    inner join seismic.statements using (path, line)
    where subject = $1
),

facts as (
    select * from seismic.relevant_facts semi join wanted using (survey_id, attribute)
    union all by name
    select * from seismic.facts where survey_id in (select survey_id from seismic.surveys where subject = $1)
)

select
    attribute || coalesce(' ' || if(attribute <> 'processing_step', label, null), '') as attribute,
    concat_ws(' ', if(negated, 'not', null), coalesce(text, format('{:.12g}', number)), unit) as value,
    rank,
    evidence as note
from facts
where not placeholder
order by attribute, rank, value, note
