-- A figure, a heading or a formula of an extraction cannot be read with certainty.
-- severity: error
-- on: finance.readings
-- into: finance.reading_findings
with problems as (
    select
        table_id, row_number, column_number, true as blames_cells, text as found, cells.doubt as problem,
        format('The figure "{}" of {} under {}', text, finance_row_name(label), heading) as thing
    from finance.table_cells as cells
    inner join finance.table_rows using (table_id, row_number)
    inner join finance.table_columns using (table_id, column_number)
    union all
    select table_id, null, column_number, true, heading, doubt, format('The heading "{}"', heading)
    from finance.table_columns
    where named_year is null
    union all
    select
        table_id, row_number, null, false, ref, ref_problem,
        format('The formula {} of {}', ref, finance_row_name(label))
    from finance.table_rows
    union all
    select table_id, null, null, false, null, unnest(content.doubts), 'The table'
    from finance.tables
)

select
    reading_id,
    format('{} cannot be used: {}. Correct it or extract the statement again.', thing, rtrim(problem, '.')) as message,
    found,
    row_number,
    column_number,
    blames_cells
from problems
inner join finance.readings on table_id = reading_id
where problem is not null and extractor is distinct from 'reader'
