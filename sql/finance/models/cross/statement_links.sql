-- One figure of a cash flow that another statement of its filing must have for the same period: the profit that it starts
-- from, or its closing cash. Cash that is said to include more, or whose make-up shows the balance sheet's, is left out.
with flows as (
    select *, row_number = min(row_number) filter (measure = 'money') over (partition by subject) as is_first
    from finance.column_figures
    where statement = 'cf'
),

profits as (
    select 'profit' as link, flows.*, other as nearest, abs(abs(flows.amount) - abs(other.amount)) as gap
    from flows
    inner join finance.column_figures as other using (filing, scope, period_end, months)
    where is_first and other.statement = 'pl' and other.measure = 'money'
        and regexp_matches(flows.words, '^(consolidated )?(net )?(profit|income|earnings|loss)\b')
        and (other.is_total or other.item is not null)
),

cash as (
    select 'cash' as link, flows.*, other as nearest, abs(flows.amount - other.amount) as gap
    from flows
    inner join finance.column_figures as other using (filing, scope, period_end)
    where flows.item = 'cash_end' and other.item = 'cash_and_equivalents' and not regexp_matches(flows.words, 'restricted|overdraft')
        and not exists (
            from flows as parts
            where (parts.subject, parts.column_number, parts.amount) = (flows.subject, flows.column_number, other.amount)
        )
        -- One more row of the balance sheet, such as an overdraft or restricted cash, may be the difference.
        and not exists (
            from finance.column_figures as more
            where (more.subject, more.column_number) = (other.subject, other.column_number)
                and abs(abs(more.amount) - abs(flows.amount - other.amount)) <= more.rounding + flows.rounding
        )
)

select *, gap <= rounding + nearest.rounding as holds
from (from profits union all from cash)
qualify row_number() over (
    partition by link, subject, column_number order by not holds, nearest.item is distinct from 'net_profit', gap, nearest.row_number
) = 1
