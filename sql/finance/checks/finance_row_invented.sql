-- The reading has a row that the page does not print and that no formula derives.
-- severity: error
-- on: finance.unmatched_rows
-- into: finance.reading_findings
select
    reading_id,
    format(
        '{} ({}) is not in the statement on {}. Extract the statement again.',
        finance_row_name(label), finance_figure(figures[1]), finance_pages(source_pages)
    ) as message,
    label as found,
    page,
    row_number,
    true as blames_cells
from finance.unmatched_rows
inner join finance.reading_ties using (reading_id)
anti join finance.scope_mixups using (reading_id)
where kind = 'invented' and can_refute
