-- One value with the one cause of its status, which `documents.cause_wordings` puts into words. The first that applies
-- counts. A value is among the `copies` if it is another field's too, and its place was found for that one.
with copies as (
    select twins.leaf, min(twin_field) as twin_field, min(twin.first_token) as twin_token,
        bool_or(are_rarely_equal) as are_rarely_equal
    from documents.twins as twins
    inner join documents.supports as twin on twin_leaf = twin.leaf
    where twin.support is not null or twin.layout = 'grid' and twin.kind = twin.usual_kind
    group by all
),

compared as (
    select
        *,
        not is_signed and (sign = 'credit' or alike_count + unlike_count > 4) as may_be_unsigned,
        unplaced_count <= 0.1 * row_count and stray_count <= greatest(1, if(kind = 'text', 0.06, 0.5) * value_count)
            as is_regular,
        not has_pictures and not has_unread_pages and (given_elsewhere < 2 or printed_elsewhere >= 0.4 * given_elsewhere)
            as would_be_printed,
        coalesce(is_always_flipped and score < 0.3, false) as is_only_flipped,
        given_elsewhere >= greatest(2, 0.6 * asked_elsewhere) and printed_elsewhere >= 0.6 * given_elsewhere
        and rival_score >= greatest(0.5, usual_score - 0.15) and rival_lead >= 0.15 as is_rival_usual,
        layout = 'table' and level is distinct from 'on' and is_title is not true and support is null
        and length(if(kind = 'number', documents_digits(value), value)) >= if(kind = 'number', 3, 8)
        and is_in_another_row and stray_count <= 1 as is_neighbours
    from documents.supports
    left join copies using (leaf)
    left join documents.sign_counts using (leaf)
    left join documents.row_counts using (leaf)
)

select
    *,
    case
        -- What is not looked for, and what is left out
        when is_inferred or kind is null and not is_null then 'inferred'
        when is_category and support is null and (other_mention is null or column_rows < 2 or layout <> 'table')
            then if(is_null, 'absent', 'inferred')
        when is_out_of_line and is_printed then 'printed'
        when twin_field is not null and layout = 'grid' and are_rarely_equal and kind <> usual_kind then 'copied'
        when is_null then case
            when other_mention is not null and layout = 'table' and wanted_kind = 'text'
                and (stray_count > 1 or column_heading < 0.3 and value_count < 0.8 * row_count - 1) then 'maybe_omitted'
            when other_mention is not null then 'omitted'
            when wanted_kind = 'currency' and layout = 'label' and given_elsewhere < asked_elsewhere then 'absent'
            when layout = 'label' and rival_score >= 0.75 and is_rival_clear then 'omitted'
            when layout = 'label' and given_elsewhere >= greatest(2, 0.4 * asked_elsewhere) and rival_score >= case
                when wanted_kind = 'text' and given_elsewhere < 0.8 * asked_elsewhere and rival_lead < 0.1 then 0.85
                when wanted_kind in ('number', 'code') or has_pictures then 0.85
                when given_elsewhere < 0.6 * asked_elsewhere then 0.62
                else if(wanted_kind = 'date', 0.42, 0.55)
            end then 'omitted'
            when layout = 'label' and (is_rival_usual or sole_mention is not null and rival_score >= 0.4 and given_elsewhere >= 2)
                then 'omitted'
            when rival_score >= 0.4 then 'maybe_omitted'
            when not is_column and value is not null and given_elsewhere >= greatest(2, 0.6 * asked_elsewhere)
                then 'usually_given'
            else 'absent'
        end
        -- A record with no printed row
        when layout = 'table' and has_row and unprinted_count >= greatest(2, 0.5 * given_count) and placed_count <= 1
            and row_count > 2
            and has_one_unprinted_row and not has_pictures
                then 'row_invented'
        when layout = 'table' and not has_row then case
            when placed_share >= 0.6 and not has_pictures and not has_unread_pages
                and (unprinted_count >= least(2, given_count - 1) and unprinted_count > 0 or is_doubled and unplaced_count = 1)
                    then 'row_invented'
            else if(is_printed, 'printed', 'unknown')
        end
        when is_row_foreign then 'row_invented'
        -- A value in its place
        when support is not null and is_flipped and not (flipped_count >= 2 and kept_count = 0) then
            if(sign = 'brackets' and kept_count = 0 or is_deduction and number > 0 and layout = 'label' or layout = 'grid'
                and (sign <> 'none' and kept_count = 0 or flipped_count >= 2), 'sign_unclear', 'sign_differs')
        -- A credit or a debit has the sign that the field's others have. One alone has the sign that they have not.
        when support is not null and sign in ('credit', 'debit') and number <> 0 and (unlike_count > 0
            or alike_otherwise_count > 0 and (number < 0 or is_signed) or alike_count = 1
            and not (signed_count > 2 and alike_otherwise_count = 0 or number > 0 and heading >= 0.9)) then case
            when alike_count = 1 and unlike_count >= 2 and (unlike_otherwise_count = 0 or number < 0 and may_be_unsigned)
                then 'sign_differs'
            when unlike_count = 1 and alike_count >= 2 and is_sure
                and (alike_otherwise_count = 0 or number > 0 and may_be_unsigned)
                then support
            else 'sign_unclear'
        end
        -- Where the page prints no signs and an extraction adds some, it has no word on which is which.
        when support is not null and sign = 'none' and layout = 'table' and number <> 0
            and plain_flipped_share between 0.01 and 0.99
            and flipped_count >= 2 then 'sign_unclear'
        when support is not null and is_flipped and layout = 'label' and sign = 'none'
            and flipped_label_count = 1
                then 'sign_unclear'
        when support is not null then if(is_sure, support, 'unclear')
        when is_rounded then 'rounded'
        when printed_result is not null and not is_usual then 'breaks_rule'
        when kind = 'currency' and usual_kind = 'currency' and layout <> 'label' and figure_unit = if(value = '"%"', '%', '')
            and (figure_unit = '%' or is_main_currency) then 'qualifier'
        -- A value in its row, under a doubtful heading
        when layout = 'table' and is_in_place and other_heading >= 0.7 and other_heading >= heading + 0.4 then 'misplaced'
        when layout = 'table' and is_in_place and is_flipped and column_rows >= 3
            and (sign = 'none' or has_negatives) and flipped_in_column = 1 then 'sign_differs'
        when layout = 'table' and is_in_place and spare_heading >= greatest(0.9, heading + 0.3) then 'wrong_column'
        when is_neighbours and other_mention is null then 'misplaced'
        when is_in_place then 'printed'
        -- Its place holds something else, or its own place is another's
        when other_mention is not null and (layout = 'grid' or not (is_usual and is_product) and (
            is_regular or is_neighbours or is_printed and stray_count <= 2 and column_rows >= 8
                or not is_printed and kind <> 'text' or coalesce(printed_share, 1) < 0.75
                and regexp_matches(value, '^[\p{Latin}\pN\pP\s]+$')
        )) then 'differs'
        when layout = 'table' and is_regular and is_column and is_printed and rule is null and column_rows >= 3
            and if(is_in_row, column_heading >= 0.3 and heading < 0.3 and is_under_a_field, kind = 'number'
                and column_heading >= 0.3) then 'misplaced'
        when slip is not null and not is_usual and rival_score < slip_merit + 0.4
            and (is_slip_telling and (rule is null or slip <> 'digit' and not starts_with(rule, 'the sum'))
                or slip_merit >= 0.5 and layout <> 'grid')
            then 'slip'
        when layout = 'label' and field not like '%/*' and is_rival_usual and kind <> 'text' and not is_usual
            and if(is_printed and not is_only_flipped, is_shared and rival_score >= score + 0.3,
                coalesce(printed_share, 0) < 0.75 and rule is null) then 'differs'
        when layout = 'label' and field not like '%/*' and is_rival_clear and case
            when is_printed and kind in ('text', 'code') then rival_score >= score + 0.25 and rival_score >= 0.7
                and (is_ruled_out or is_shared and other_score >= greatest(0.6, score + 0.2))
            when is_printed then rival_score >= greatest(0.7, score + if(other_score >= score + 0.15, 0.2, 0.45))
                and (is_shared or is_ruled_out or other_score >= 0.5 or rival_score >= 0.9 and rival_lead >= 0.2)
            when kind in ('text', 'code') then rival_score >= 0.75 and printed_share < 0.75 and not (is_ocr and kind = 'text')
                and not has_pictures
            else not is_usual and rival_score >= if(has_pictures or rule is not null, 0.75, 0.55)
        end then 'differs'
        when layout = 'label' and is_shared and case
            when given_elsewhere >= 2 and shared_elsewhere < 0.2 * given_elsewhere then other_score >= greatest(0.5, score + 0.1)
                or kind <> usual_kind
            else other_score >= greatest(0.6, score + 0.25)
                and (is_ruled_out or score < 0.35 and rival_score >= 0.5 and given_elsewhere < 2)
        end then 'misplaced'
        when twin_field is not null and case layout
            when 'label' then if(are_rarely_equal, (score < 0.5 or is_contested or rival_score >= score + 0.15)
                and (first_token = twin_token or score < 0.3),
                rival_score >= greatest(0.45, score + 0.15) and given_elsewhere < 3)
            when 'table' then are_rarely_equal and is_column
        end then 'copied'
        when layout = 'label' and is_always_flipped and number < 0 and rule is null and not has_pictures then 'sign_differs'
        when nominal_mention is not null and score < 0.5 then 'nominal'
        -- Nothing contradicts it, so all depends on whether it would be printed
        when is_printed then 'printed'
        when rule is not null then 'derived'
        when is_anniversary or is_edge_of_month then 'unknown'
        when edits > 0 and not regexp_matches(value, '[\p{Hebrew}\p{Arabic}]') and (is_near_legible or wanted_kind = 'date')
            and (layout <> 'grid' or not regexp_matches(value, '\d')) then 'misspelt'
        when layout = 'table' and kind = 'number' and abs(number) > 1 and not has_pictures and not has_unread_pages
            and is_column_printed then 'unprinted'
        when layout = 'table' and kind = 'code' and differing_share >= 0.6 then 'unprinted'
        when is_foreign then 'unprinted'
        when layout = 'grid' or not would_be_printed or layout = 'table' and not is_column and row_count > 1 then 'unknown'
        when kind = 'number' and abs(number) in (0, 1) or edits > 0 then 'unknown'
        when kind in ('number', 'date', 'time', 'duration') or kind = 'currency' and sole_mention is not null then 'unprinted'
        when kind = 'code' and printed_share < 0.75 then 'unprinted'
        when kind = 'text' and word_count <= 12 and printed_share < if(is_ocr, 0.5, 0.9)
            and (is_column and is_regular or layout = 'label' and given_elsewhere >= 2
                or regexp_matches(lower(field), 'name"?$|address|city|street')) then 'unprinted'
        else 'unknown'
    end as cause
from compared
