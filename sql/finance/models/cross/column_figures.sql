-- One figure of a statement that passes its own checks, with its period and the item that it is.
select
    subject, filing, scope, statement, column_number, row_number, columns.period_end, columns.months, label, item, measure,
    amount, rounding, page, box, is_confirmed, is_total, finance_words(label) as words
from finance.in_use_cells
inner join (select subject, column_number, period_end, months from finance.dated_columns where is_sound) as columns
    using (subject, column_number)
where amount is not null
