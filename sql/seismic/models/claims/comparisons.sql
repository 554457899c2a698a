-- One row per statement and fact about the same attribute. `relation` says how the fact bears on it: it `agrees`,
-- `differs`, `denies` that there is any such thing, is `blank`, or is `silent` on some of what is claimed.
-- Every claimed term must be stated. A name that has other words is another name; other text differs only where it
-- has another term of the same facet.
with compared as (
    select *, case
        when placeholder then 'blank'
        when negated then case
            when list_contains(claimed_terms, 'not') then 'silent'
            when type = 'step' then if(spare = [] and terms <> [], 'denies', 'silent')
            when attribute = 'migration' and spare <> [] and text not ilike '%unmigrat%' then 'silent'
            else 'denies'
        end
        when claimed_text is null and claimed_number is null then if(number = 0, 'silent', 'agrees')
        when claimed_number is not null then case
            when number is null then 'silent'
            when claimed_unit.quantity <> actual_unit.quantity then if(ends_with(attribute, '_figure'), 'silent', 'differs')
            -- A text header gives a divisor with or without its sign.
            when attribute = 'coordinate_scalar' and claimed_number <> number and (
                seismic_scale(claimed_number) = seismic_scale(number)
                or starts_with(evidence, 'text header') and abs(claimed_number) in (abs(number), 1 / abs(number))
            ) then 'silent'
            when not is_same_unit and (claimed_unit.size is null or actual_unit.size is null) then 'silent'
            when abs(claimed_number * claimed_size - amount) <= seismic_allowance(
                precision, type = 'measure' or claimed_unit.is_imperial <> actual_unit.is_imperial, claimed_size, amount
            ) then 'agrees'
            else 'differs'
        end
        when text is null then 'silent'
        when type = 'date' then case
            -- Day and month may be either way round, so it can only be the header's own spelling.
            when starts_with(claimed_text, '?') then case
                when claimed_text[2:5] <> left(text, 4) then if(regexp_matches(text, '^\d{4}'), 'differs', 'silent')
                else if(regexp_matches(evidence, '\b' || regexp_escape(claimed_text[7:]) || '\b') and length(text) = 4, 'agrees', 'silent')
            end
            when other_survey_id is not null and claimed_text <> text and starts_with(text, claimed_text) then 'silent'
            when left(claimed_text, 4) > left(text, 4) and contains(evidence, left(claimed_text, 4)) then 'silent' -- a period
            else seismic_date_relation(claimed_text, text)
        end
        when type = 'file' then seismic_file_relation(seismic_slashed(claimed_text), seismic_slashed(text))
        when claimed_wording.letters = wording.letters then 'agrees'
        when type = 'code' then if(starts_with(text, claimed_text || '.') or starts_with(claimed_text, text || '.'), 'silent', 'differs')
        when type = 'crs' then if(starts_with(text, claimed_text || ' (') or starts_with(claimed_text, text || ' ('), 'silent', 'differs')
        when [term for term in claimed_terms if not starts_with(term, 'generic:')] = [] then 'silent'
        when seismic_is_tangled(terms) or list_contains(claimed_terms, 'not') then 'silent'
        when list_has_any(claimed_terms, ['before', 'after', 'prior', 'following']) then 'silent' -- terms have no order
        when lacking = [] then case
            when other_survey_id is not null and spare <> [] then 'silent'
            when type = 'step' and not seismic_has_figures(claimed_wording, wording) then 'silent'
            when attribute in ('line_name', 'crew') or (attribute = 'survey_name' and not regexp_matches(claimed_text, '[^ \d[:punct:]]{3}'))
                then if(contains(wording.codes, claimed_wording.codes), 'agrees', 'silent')
            else 'agrees'
        end
        when type = 'choice' then if(list_has_any(seismic_facets(lacking), seismic_facets(terms)), 'differs', 'silent')
        when type <> 'name' or spare = [] then 'silent'
        when attribute = 'area' and contains(seismic_plain(evidence), seismic_plain(claimed_text)) then 'silent'
        when regexp_full_match(claimed_text, '[A-Z]{4,}') and list_contains(wording.initials, lower(claimed_text)) then 'agrees'
        else if(seismic_may_be_one_name(claimed_wording, wording, lacking, spare), 'silent', 'differs')
    end as bearing
    from seismic.pairs
)

select
    path, line, part_number, statement_number, rank, evidence, step_number, label, claimed_terms, round(amount, 6) as amount,
    if(negated or placeholder or seismic_is_tangled(terms), [], terms) as terms,
    if(negated, if(type = 'step' or bearing = 'silent', 'no ' || text, 'none'),
        if(type = 'code', coalesce(text, seismic_fact_value(text, number, unit)), seismic_fact_value(text, number, unit))) as shown,
    if((is_unlike or is_other_kind) and bearing = 'agrees', 'silent', bearing) as relation
from compared
