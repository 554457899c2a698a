-- One row per figure and earlier filing that prints the same period, where both pass their own checks.
with sound as (
    select figures.*, coalesce(months, 0) as span
    from finance.figures
    anti join finance.copied_quarters using (subject, column_number)
    where is_sound
)

select
    ticker, scope, statement, canonical, month_number,
    later.subject,
    later.filing,
    later.filing_month,
    later.column_number,
    later.row_number,
    later.period_name,
    later.measure,
    later.amount,
    later.page,
    later.is_confirmed,
    earlier.subject as earlier_subject,
    earlier.filing as earlier_filing,
    earlier.column_number as earlier_column_number,
    earlier.filing_month as earlier_filing_month,
    earlier.amount as earlier_amount,
    earlier.is_confirmed as is_earlier_confirmed,
    abs(later.amount - earlier.amount) > later.rounding + earlier.rounding as differs,
    later.amount != 0 and not differs as corroborates
from sound as later
inner join sound as earlier using (ticker, scope, statement, canonical, month_number, span)
where (earlier.filing_month, earlier.subject) < (later.filing_month, later.subject)
    and coalesce(later.currency = earlier.currency, true)
