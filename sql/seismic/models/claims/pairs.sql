-- One row per statement and fact about the same attribute, with the terms of each, and their numbers in one unit.
-- The source that a claim names comes first. Nobody who writes feet means to tell the two kinds apart.
select
    path, line, part_number, statement_number, claim.attribute, type, other_survey_id, is_unlike, precision,
    claim.text as claimed_text, claim.number as claimed_number,
    fact.text, fact.number, fact.negated, placeholder, evidence,
    coalesce(fact.unit, if(claim.unit is not null and usual_unit = 'ft', 'ft', null)) as unit,
    if(starts_with(evidence, source), 0, rank) as rank,
    said.wording as claimed_wording, stated.wording, coalesce(said.terms, []) as claimed_terms, stated.terms,
    seismic_lacking(claimed_terms, stated.terms) as lacking,
    seismic_lacking(stated.terms, claimed_terms) as spare,
    claimed_unit, actual_unit,
    coalesce(claim.unit, fact.unit, usual_unit) is not distinct from coalesce(fact.unit, usual_unit) as is_same_unit,
    coalesce(if(claimed_unit.is_imperial and actual_unit.is_imperial, actual_unit.size, claimed_unit.size), 1) as claimed_size,
    fact.number * coalesce(actual_unit.size, 1) as amount
from seismic.statements as claim
inner join seismic.relevant_facts as fact using (survey_id, attribute)
left join seismic.meanings as said on claim.attribute = said.attribute and claim.text = said.text
left join seismic.meanings as stated on fact.attribute = stated.attribute and fact.text = stated.text
left join seismic.unit_names as claimed_unit on lower(coalesce(claim.unit, fact.unit, usual_unit)) = claimed_unit.spelling
left join seismic.unit_names as actual_unit on lower(coalesce(fact.unit, usual_unit)) = actual_unit.spelling
where obstacle is null
