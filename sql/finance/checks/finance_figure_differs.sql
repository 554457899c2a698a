-- A figure differs from the one that the page prints at its row and column.
-- severity: error
-- on: finance.cell_ties
-- into: finance.reading_findings
select
    reading_id,
    format(
        '{} under {} is {} but page {} has {}{}. Extract the statement again.',
        finance_capitalised(finance_row_name(label)), heading,
        finance_figure(value), page, finance_figure(source_value),
        if(value = -source_value, ': the sign is wrong', '')
    ) as message,
    finance_figure(source_value) as expected,
    finance_figure(value) as found,
    page,
    box,
    row_number,
    column_number,
    true as blames_cells
from finance.cell_ties
semi join (select reading_id from finance.reading_ties where can_refute) using (reading_id)
anti join finance.scope_mixups using (reading_id)
anti join (select * from finance.column_matches where verdict = 'unsure') using (reading_id, column_number)
where not is_equal and source_doubt is null
