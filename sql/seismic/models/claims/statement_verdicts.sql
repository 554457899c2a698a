-- One row per statement, with its verdict. Of the facts that decide it, those of the lowest rank count, and `others`
-- shows what the rest say where they differ. Several mentions can make up one `choice` if none contradicts it.
with ranked as (
    select
        *,
        relation in ('agrees', 'differs', 'denies') as decides,
        dense_rank() over (
            partition by path, line, part_number, statement_number order by relation = 'blank', not decides, rank
        ) = 1 as counts
    from seismic.comparisons
),

weighed as (
    select
        path, line, part_number, statement_number,
        list({'order': list_position(['agrees', 'differs', 'denies', 'silent', 'blank'], relation), 'relation': relation,
            'shown': shown, 'evidence': evidence, 'amount': amount, 'rank': rank, 'terms': terms}) filter (counts) as counted,
        list_sort(counted)[1].relation as best,
        list_sort([fact for fact in counted if fact.relation = best]) as chosen,
        list({'relation': relation, 'shown': shown, 'evidence': evidence, 'amount': amount, 'rank': rank, 'terms': terms})
            filter (decides) as decisive,
        any_value(claimed_terms) <> [] and list_has_all(flatten(list(terms)), any_value(claimed_terms)) as is_covered
    from ranked
    group by path, line, part_number, statement_number
),

related as (
    select
        statements.*,
        source in ('text header', 'binary header') and chosen[1].rank > 0 as is_elsewhere,
        case
            when is_elsewhere and (shares_option or best = if(negated, 'denies', 'agrees') or (negated and best = 'differs')) then null
            when best = 'silent' and type = 'choice' and is_covered and other_survey_id is null then 'agrees'
            when best = 'differs' and strength = 'confirms' then 'silent'
            else best
        end as relation,
        array_to_string(list_sort(list_distinct([fact.shown for fact in chosen])), '; ') as actual,
        array_to_string(list_sort(list_distinct([fact.evidence for fact in chosen])), '; ') as evidence,
        array_to_string(list_sort([
            fact.evidence || ' says ' || fact.shown for fact in decisive
            if (fact.relation <> best and type <> 'name')
                or abs(fact.amount - chosen[1].amount) > if(type = 'measure', 0.005 * abs(fact.amount), 0)
                or (fact.rank > chosen[1].rank and best = 'differs' and (
                    (type = 'crs' and fact.shown <> chosen[1].shown)
                    or list_has_any(seismic_facets(seismic_lacking(fact.terms, chosen[1].terms)), seismic_facets(chosen[1].terms))
                ))
        ]), '; ') as others,
        case
            when regexp_matches(attribute, '^(entry|step)_.*(figure|text)$') then claim_key
            else replace(attribute, '_', ' ') || coalesce(' of ' || label, '')
        end as about,
        attribute is not null and (problem is null or best <> 'silent' or best = 'silent' and attribute <> 'processing_step') is true as is_understood,
        may_state,
        cards
    from seismic.statements as statements
    left join weighed using (path, line, part_number, statement_number)
    left join seismic.closest_cards using (path, line, part_number)
),

judged as (
    select
        path, line, part_number, statement_number, claim_key, claimed_value, option, shares_option, strength, negated,
        if(is_understood, attribute, null) as attribute,
        ordering is not null or listed_as is not null as has_order,
        if(relation is null, null, evidence) as evidence,
        if(relation <> 'blank', actual, null) as actual,
        case
            when relation = 'agrees' then if(negated, 'FAIL', 'PASS')
            when relation = 'denies' or (relation = 'differs' and type = 'choice') then if(negated, 'PASS', 'FAIL')
            when relation = 'differs' and not negated then 'FAIL'
            else 'NOT_FOUND'
        end as verdict,
        case
            when not is_understood then concat('The claim was not understood: ', problem, '.', ' The closest cards: ' || cards || '.')
            when obstacle is not null then obstacle
            when relation is null and may_state and source is distinct from 'binary header'
                then format('No {} was read from the file, but these cards may speak of it: {}.', about, cards)
            when relation is null and attribute = 'coordinate_scalar'
                then 'No one coordinate scalar was read from the file. The trace headers of a VDS are not read.'
            when relation is null then format('The {} is silent on the {}.', if(is_elsewhere, source, 'file'), about)
            when relation = 'blank' then format('The file holds only a blank or a placeholder for the {}.', about)
            when verdict = 'NOT_FOUND' then format('What the file states does not settle this. For the {} it has: {}.', about, actual)
            else concat(
                if(starts_with(evidence, 'derived'), 'The file implies the ', 'The file gives the '), about, ' as ', actual,
                if(verdict = 'FAIL' and not negated, ', not ' || nullif(seismic_fact_value(regexp_replace(text, '^\?\d{4} ', ''), number, unit), 'blank'), null),
                if(verdict = 'FAIL', ' as in ', ', as does ') || other_survey_id, '.',
                ' Its sources differ: ' || nullif(others, '') || '.'
            )
        end as message
    from related
),

ordered as (
    select *, order_verdict is not null and verdict = 'PASS' and has_order and not negated as is_out_of_order
    from judged
    left join seismic.step_orders using (path, line, part_number)
)

select
    path, line, part_number, statement_number, claim_key, claimed_value, option, shares_option, strength, attribute, evidence,
    if(is_out_of_order and order_verdict = 'FAIL', stated_order, actual) as actual,
    if(is_out_of_order, order_verdict, verdict) as verdict,
    if(is_out_of_order, order_message, message) as message
from ordered
