-- One reading with what supports it, or one statement that has none.
-- The reader's own reading is verified by its proven table, though single cells may stay in doubt. Any other needs
-- every figure confirmed. Only another's arithmetic makes a reading consistent: the reader chose its own sums.
-- Only a person's attempt replaces an extraction whose unit is in doubt.
-- into: qc_finance.readings
with cells as (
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

unit_errors as (
    select reading_id from finance.reading_findings where severity = 'error' and check_name like 'finance_unit%'
)

select
    subject, reading_id, origin, extractor, arrival,
    case
        when is_all_confirmed or extractor = 'reader' and are_sums_confirmed then 'source'
        when has_sound_sum and (extractor is distinct from 'reader' or is_confirmed) then 'arithmetic'
    end as support,
    finance_pages(subjects.source_pages) as place,
    case
        when reading_id is null
            then format('No {} could be read in this filing.', finance_statement_name(subjects.statement))
        when support = 'source' then format('Matches the statement on {}.', place)
        when support = 'arithmetic' then format('Its sums hold. {}.', first_doubt)
        else first_doubt || '.'
    end as reason,
    content is null as is_empty,
    case
        when origin = 'attempt' and extractor is distinct from 'person'
            and bool_and(reading_id in (from unit_errors)) filter (origin = 'delivered') over (partition by subject)
            then 'The unit of the extraction is in doubt, and only a person may change a unit.'
    end as barred_because,
    path,
    coalesce(pdf_path, source_path) as source_path
from finance.subjects
left join finance.readings using (subject)
left join cells using (reading_id)
left join finance.reading_ties using (reading_id)
