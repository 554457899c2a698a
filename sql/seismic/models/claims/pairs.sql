-- One row per statement and fact about the same attribute, with the terms of each, and their numbers in one unit.
-- The source that a claim names comes first. Nobody who writes feet means to tell the two kinds apart.
with claims as (
    select *, if(place_kind is not null, seismic_spaced(text), null) as place from seismic.statements
),

facts as (
    select *, if(attribute in ('area', 'survey_name'), seismic_spaced(evidence), null) as card_words from seismic.relevant_facts
)

select
    path, line, part_number, statement_number, claim.attribute, type, other_survey_id, is_unlike, precision,
    claim.text as claimed_text, claim.number as claimed_number,
    fact.text, fact.number, fact.negated, placeholder, evidence, step_number, fact.label,
    coalesce(fact.unit, if(claim.unit is not null and usual_unit = 'ft', 'ft', null)) as unit,
    case
        when starts_with(evidence, source) or starts_with(evidence, 'the ' || source) then 0
        when source = 'binary header' and starts_with(evidence, 'SEGY/') then 0
        else rank
    end as rank,
    case when place_kind is not null then not seismic_is_of_kind(place, card_words, kinds.labels, kinds.names) end as is_other_kind,
    said.wording as claimed_wording, stated.wording, coalesce(said.terms, []) as claimed_terms, stated.terms,
    seismic_lacking(claimed_terms, stated.terms) as lacking,
    seismic_lacking(stated.terms, claimed_terms) as spare,
    claimed_unit, actual_unit,
    coalesce(claim.unit, fact.unit, usual_unit) is not distinct from coalesce(fact.unit, usual_unit) as is_same_unit,
    coalesce(if(claimed_unit.is_imperial and actual_unit.is_imperial, actual_unit.size, claimed_unit.size), 1) as claimed_size,
    fact.number * coalesce(actual_unit.size, 1) as amount
from claims as claim
inner join facts as fact using (survey_id, attribute)
left join seismic.meanings as said on claim.attribute = said.attribute and claim.text = said.text
left join seismic.meanings as stated on fact.attribute = stated.attribute and fact.text = stated.text
left join seismic.unit_names as claimed_unit on lower(coalesce(claim.unit, fact.unit, usual_unit)) = claimed_unit.spelling
left join seismic.unit_names as actual_unit on lower(coalesce(fact.unit, usual_unit)) = actual_unit.spelling
left join seismic.place_kinds as kinds on list_contains(string_split(kinds.place_kinds, '|'), place_kind)
where obstacle is null and case
    when claim.label is null then true
    when starts_with(claim.attribute, 'step_') then seismic_has_words(fact.label, claim.label)
    when starts_with(claim.attribute, 'entry_') then seismic_is_label(fact.label, claim.label)
    else claim.label = fact.label
end
