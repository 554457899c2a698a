-- The reading leaves out a period that the page prints, or a row that is in no sum and is not a memorandum.
-- severity: warn
-- on: finance.unmatched_rows
-- into: finance.reading_findings
with omitted as (
    select reading_id, 'the column ' || heading as thing, source_pages[1] as page
    from finance.reading_ties
    inner join (select *, column_number as source_column from finance.table_columns) on source_id = table_id
    anti join finance.column_matches using (reading_id, source_column)
    where doubt is null
    union all
    select reading_id, finance_row_name(label), page
    from finance.unmatched_rows
    where kind = 'omitted'
)

select
    reading_id,
    format(
        'The reading leaves out {}, printed on page {}.', string_agg(thing, ', ' order by thing), min(page)
    ) as message,
    min(page) as page
from omitted
semi join (select reading_id from finance.reading_ties where can_refute and agrees) using (reading_id)
group by reading_id
