-- One value with its `support`: the kind of evidence that gives its place to its field, if any does.
with main_currencies as (
    select source, keys[1] as code from documents.mentions where kind = 'currency' and text <> '%'
    group by source, code
    qualify code is not null and count(*) >= 0.8 * sum(count(*)) over (partition by source)
),

placed as (
    select
        evidence.*,
        code is not null as is_main_currency,
        not is_printed and decimals >= 2 and printf('%.13g', round(abs(number), decimals)) = other_key as is_rounded,
        coalesce(is_sure, false) as is_sure, coalesce(is_flipped, false) as is_flipped, sign, unit, heading_text,
        case
            when layout = 'table' and is_in_place and is_row_sure and not is_out_of_line then case
                when spare_heading >= heading + 0.1 then null
                when heading >= 0.3 and heading >= other_heading - 0.05 then if(is_learned, 'learned_label', 'heading')
                when is_taken or other_heading >= 0.5 or column_rows < 2 then null
                when is_only_of_kind and (kind <> 'number' or figures_in_row = 1) and not has_spare_column then 'shape'
                when count(distinct field_id) filter (is_in_place and heading < 0.3) over (partition by array_id, kind) = 1
                    and column_rows >= 3
                    and avg(cells_in_line - placed_count) over (partition by array_id, field_id) <= if(kind = 'number', 0.3,
                        1) then 'shape'
            end
            when is_title and is_row_sure then 'title'
            when layout = 'grid' then case
                when is_in_place then 'row_and_column'
                when is_qualifier and not is_repeated
                    and (kind = usual_kind or usual_kind <> 'currency' and kind <> 'currency') then 'qualifier'
            end
            when layout = 'label' and is_printed and not is_ruled_out then case
                when kind = 'currency' and score < 0.3 then null
                when has_no_rival and (score >= 0.5 or is_prose or not regexp_matches(beside, 'date | date'))
                    or kind = 'currency' and is_main_currency then 'no_rival'
                when is_listed and score < 0.5 then 'list'
                when is_contested or is_shared and kind = 'text' and other_score >= greatest(0.5, score - 0.02) then null
                when score < rival_score + 0.04 and field not like '%/*' then null
                when score >= if(is_prose and kind = 'number' and length(value) <= 2, 0.9, 0.5)
                    then if(is_learned, 'learned_label', 'label')
                when score >= 0.3 and is_usual and not is_shared then 'arithmetic'
            end
        end as labelled_support
    from documents.evidence as evidence
    left join (
        select
            leaf, places.first_token, places.is_prose, beside, is_sure, is_flipped, places.sign, unit, places.figures_in_row,
            places.cells_in_line, heading_text
        from documents.scored_places as places
        left join documents.mentions using (source, mention)
    ) using (leaf, first_token)
    left join (
        select source, mention as other_place, keys[1] as other_key,
            length(regexp_extract(text, '[.,](\d+)$', 1))::int as decimals
        from documents.mentions
        where kind = 'number'
    ) as others on evidence.source = others.source and other_place = coalesce(other_mention, rival)
    left join main_currencies on evidence.source = main_currencies.source and (value ->> '$') = code
),

-- In a usual rule that holds, one operand in its place fixes the other two: any exchange between them would break it.
reckoned as (
    select
        sums.leaf,
        bool_or(printed_result is null and one.is_printed) as is_anchored,
        min(printed_result) filter (one.labelled_support is not null) as printed_result,
        arg_min(sums.rule, printed_result) filter (one.labelled_support is not null) as broken_rule
    from documents.sums as sums
    inner join placed as one on one_leaf = one.leaf
    inner join placed as other on other_leaf = other.leaf
    where sums.is_usual and other.labelled_support is not null and other.is_sure
    group by sums.leaf
)

select
    *,
    coalesce(labelled_support, if(
        is_anchored and not coalesce(is_out_of_line or is_ruled_out, false) and case layout
            when 'table' then is_in_place and is_row_sure
            when 'label' then is_printed and not (is_rival_clear and rival_score >= greatest(0.75, score + 0.2))
        end,
        'arithmetic', null
    )) as support
from placed
left join reckoned using (leaf)
