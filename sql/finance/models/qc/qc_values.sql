-- One figure or dash of a reading in use, named by its row and period. Its value is its amount, with the currency.
-- into: qc_finance.values
select
    reading_id,
    row_number * 1000 + column_number as position,
    concat_ws(', ', nullif(facts.label, ''), finance_period_text(period_end, facts.months)) as name,
    concat_ws(' ', finance_amount_text(amount, facts.value), if(amount is null, null, currency)) as value,
    printed.text as printed,
    status,
    coalesce(reason, if(is_trusted(status), format('Matches page {}', facts.page), null), 'Its sums hold') as reason,
    facts.page,
    facts.box
from finance.facts
left join finance.cell_ties using (reading_id, row_number, column_number)
left join finance.table_cells as printed
    on cell_ties.source_id = printed.table_id and source_row = printed.row_number and source_column = printed.column_number
