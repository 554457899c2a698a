-- One reading with its grade. A subject uses its best; ties go to a person's latest, then the delivered
-- one, then the earliest.
-- The reader's own reading is verified by its proven table, though single cells may stay in doubt. Any other needs
-- every figure confirmed. Only another's arithmetic makes a reading consistent: the reader chose its own sums.
-- Only a person's attempt replaces an extraction whose unit is in doubt.
with errors as (
    select
        reading_id,
        count(*) filter (explanation is null) as unexplained_count,
        count(explanation) as explained_count,
        bool_or(check_name like 'finance_unit%') as has_unit_error,
        first(concat_ws(' ', explanation, message) order by
            explanation is not null, check_name not like 'finance_unit%', blames_cells is null, row_number,
            column_number, message
        ) as first_error
    from finance.reading_findings
    where severity = 'error'
    group by reading_id
),

support as (
    select
        reading_id,
        bool_and(is_confirmed) as is_all_confirmed,
        bool_and(is_confirmed or not coalesce(is_in_sound_sum or is_in_failing_sum, false))
        and bool_or(is_confirmed and measure = 'money') as are_sums_confirmed,
        bool_or(is_in_sound_sum and heading_doubt is null) as has_sound_sum,
        first(doubt order by doubt is null, row_number, column_number) as first_doubt
    from finance.reading_cells
    left join (select table_id as reading_id, * from finance.summed_cells) using (reading_id, row_number, column_number)
    where value is not null
    group by reading_id
),

graded as (
    select
        reading_id, subject, origin, arrival, first_error, first_doubt,
        extractor is not distinct from 'person' as is_corrected,
        origin = 'attempt' and not is_corrected and coalesce(
            bool_and(coalesce(has_unit_error, false)) filter (origin = 'delivered') over (partition by subject), false
        ) as is_barred,
        coalesce(unexplained_count, 0) > 0 as has_unexplained_error,
        coalesce(explained_count, 0) > 0 as has_explained_error,
        case
            when has_unexplained_error then 'failing'
            when is_all_confirmed or extractor = 'reader' and are_sums_confirmed then 'verified'
            when has_sound_sum and (extractor is distinct from 'reader' or is_confirmed) then 'consistent'
            else 'unverified'
        end as grade
    from finance.readings
    left join errors using (reading_id)
    left join support using (reading_id)
    left join finance.reading_ties using (reading_id)
)

select
    *,
    row_number() over best_first = 1 as is_in_use,
    origin <> 'attempt' and count(*) filter (origin <> 'attempt') over best_first = 1 as is_best_delivered
from graded
window best_first as (partition by subject order by is_barred, grade_rank(grade), if(is_corrected, -arrival, arrival))
