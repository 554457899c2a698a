-- One row per statement and fact about the same attribute. `relation` says how the fact bears on it: it `agrees`,
-- `differs`, `denies` that there is any such thing, is `blank`, or is `silent` on some of what is claimed.
with paired as (
    select
        path, line, part_number, statement_number, type, other_survey_id, precision,
        claim.text as claimed_text, claim.number as claimed_number,
        fact.*,
        said.terms as claimed_terms, stated.terms, said.letters = stated.letters as is_same_text,
        seismic_lacking(said.terms, stated.terms) as lacking,
        seismic_lacking(stated.terms, said.terms) as spare,
        claimed_unit, actual_unit,
        coalesce(claim.unit, fact.unit, usual_unit) is not distinct from coalesce(fact.unit, usual_unit) as is_same_unit,
        claim.number * coalesce(claimed_unit.size, 1) as claimed_amount,
        fact.number * coalesce(actual_unit.size, 1) as amount
    from seismic.statements as claim
    inner join seismic.relevant_facts as fact using (survey_id, attribute)
    left join seismic.meanings as said on claim.attribute = said.attribute and claim.text = said.text
    left join seismic.meanings as stated on fact.attribute = stated.attribute and fact.text = stated.text
    left join seismic.unit_names as claimed_unit on lower(coalesce(claim.unit, fact.unit, usual_unit)) = claimed_unit.spelling
    left join seismic.unit_names as actual_unit on lower(coalesce(fact.unit, usual_unit)) = actual_unit.spelling
    where obstacle is null
)

select
    path, line, part_number, statement_number, rank, evidence, claimed_terms, round(amount, 6) as amount,
    if(negated or placeholder, [], terms) as terms,
    if(negated, if(type = 'step', 'no ' || text, 'none'), seismic_fact_value(text, number, unit)) as shown,
    case
        when placeholder then 'blank'
        when negated and (type <> 'step' or (spare = [] and terms <> [])) then 'denies'
        when negated then 'silent'
        when claimed_text is null and claimed_number is null then 'agrees'
        when claimed_number is not null then case
            when number is null then 'silent'
            when claimed_unit.quantity <> actual_unit.quantity then 'differs'
            when not is_same_unit and (claimed_unit.size is null or actual_unit.size is null) then 'silent'
            when abs(claimed_amount - amount) <= seismic_allowance(
                precision, type = 'measure' or claimed_unit.is_imperial <> actual_unit.is_imperial,
                coalesce(claimed_unit.size, 1), amount
            ) then 'agrees'
            else 'differs'
        end
        when text is null then 'silent'
        when type = 'date' then seismic_date_relation(claimed_text, text)
        when type = 'file' then seismic_file_relation(seismic_slashed(claimed_text), seismic_slashed(text))
        when is_same_text then 'agrees'
        when type = 'crs' then if(starts_with(text, claimed_text || ' (') or starts_with(claimed_text, text || ' ('), 'silent', 'differs')
        when other_survey_id is not null and lacking = [] and spare <> [] then 'silent'
        else seismic_term_relation(type, claimed_terms, terms, lacking, spare)
    end as relation
from paired
