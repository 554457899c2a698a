-- One printed figure or dash of the reading in use. Its status is its own: a flagged statement's sound cells stay
-- trusted. `value` is signed and in printed units, and `amount` is in whole units of the currency.
with blamed as (
    select subject, cells.row_number, cells.column_number, min(message) as blame
    from finance.subject_findings as findings
    inner join finance.in_use_cells as cells using (subject)
    where
        severity = 'error' and explanation is null
        and coalesce(findings.row_number = cells.row_number, true)
        and coalesce(findings.column_number = cells.column_number, true)
        and (
            coalesce(findings.row_number, findings.column_number) is not null or measure = 'money' and not is_confirmed
        )
    group by all
)

select
    subject, ticker, filing, scope, statement,
    if(blame is null, status, 'flagged') as status,
    label, canonical, period_end, months, value, amount, currency, page,
    coalesce(blame, reason) as reason,
    cells.* exclude (
        subject, ticker, filing, scope, statement, status, label, canonical, period_end, months, value, amount,
        currency,
        page, reason, doubt
    )
from finance.in_use_cells as cells
left join blamed using (subject, row_number, column_number)
order by subject, row_number, column_number
