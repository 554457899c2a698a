-- A row has a name that its page contradicts: the name is another row's, or this row is something else.
-- severity: error
-- on: finance.wrong_names
-- into: finance.reading_findings
select
    reading_id,
    format(
        '{} is named {}, but on page {} {}. Extract the statement again.',
        finance_capitalised(finance_row_name(wrong.label)), wrong.canonical, printed.page, reason
    ) as message,
    names.name as expected,
    wrong.canonical as found,
    printed.page,
    printed.box,
    wrong.row_number,
    true as blames_cells
from finance.wrong_names as wrong
inner join finance.printed_rows as places using (reading_id, row_number)
inner join finance.table_rows as printed on (places.table_id, printed_row) = (printed.table_id, printed.row_number)
inner join finance.table_names as names on (places.table_id, printed_row) = (names.table_id, names.row_number)
anti join finance.scope_mixups using (reading_id)
