-- One cell of a statement as a workbook shows it: in printed units and with the printed sign, or empty if it is withheld.
-- Its amount is `shown` times `factor`.
with cells as (
    select
        facts.*, statements.status = 'flagged' or facts.status = 'flagged' as is_withheld,
        coalesce(nullif(printed.label, ''), facts.label) as printed_label,
        coalesce(facts.section, printed.section) as printed_section, coalesce(printed.sign, 1) * if(is_turned, -1, 1) as printed_sign
    from finance.facts as facts
    inner join (select subject, status from finance.statements) as statements using (subject)
    left join (select reading_id, row_number, column_number, source_id, source_row, is_turned from finance.cell_ties)
        using (reading_id, row_number, column_number)
    left join finance.table_rows as printed on (source_id, source_row) = (printed.table_id, printed.row_number)
)

select
    subject, row_number, column_number, printed_label as label, printed_section as section, is_total, currency,
    if(measure = 'shares', finance_unit_name(scale), null) as count_unit,
    coalesce(finance_period_name(period_end, months), heading) as heading,
    if(is_withheld, null, value * printed_sign)::double as shown,
    (scale * printed_sign)::double as factor,
    greatest(decimals, 0) as decimals,
    if(is_withheld, 'flagged', status) as status,
    if(is_trusted(status), null, reason) as reason,
    page
from cells
