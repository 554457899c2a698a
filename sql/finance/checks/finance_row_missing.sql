-- The page prints a row that the reading lacks.
-- severity: error
-- on: finance.unmatched_rows
-- into: finance.reading_findings
select
    reading_id,
    format(
        'Page {} prints {} ({}), which is missing. Extract the statement again.',
        page, finance_row_name(label), finance_figure(figures[1])
    ) as message,
    label as expected,
    page,
    box
from finance.unmatched_rows
inner join finance.reading_ties using (reading_id)
anti join finance.scope_mixups using (reading_id)
where kind = 'missing' and can_refute
