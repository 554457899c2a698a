-- One row per period of a ticker's cash flows, in whole currency units. `amounts` has every name.
select
    ticker, scope, fiscal_year, period_end, months, currency, status, filing,
    amounts['cfo'] as cfo,
    amounts['cfi'] as cfi,
    amounts['cff'] as cff,
    amounts['net_cash_change'] as net_cash_change,
    amounts['cash_start'] as cash_start,
    amounts['cash_end'] as cash_end,
    amounts['capex'] as capex,
    amounts['dividends_paid'] as dividends_paid,
    amounts
from finance.wide_figures
where statement = 'cf'
order by ticker, scope, period_end, months
