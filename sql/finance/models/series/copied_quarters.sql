-- One row per three-month column that repeats the cumulative column ending with it, and so is no quarter.
select
    short.subject,
    short.column_number,
    any_value(short.period_name) as period_name,
    any_value(long.period_name) as copied_period,
    min(short.page) as page
from finance.figures as short
inner join finance.figures as long using (ticker, scope, statement, month_number, canonical)
where short.months = 3 and long.months > 3 and long.months = 3 * long.quarter
    and short.is_flow and short.amount != 0 and short.is_sound and long.is_sound
group by short.subject, short.column_number, long.subject, long.column_number
having bool_and(short.amount = long.amount)
    or bool_or(canonical = 'revenue_net' and short.amount = long.amount and not short.is_confirmed)
qualify row_number() over (partition by short.subject, short.column_number order by long.subject, long.column_number) = 1
