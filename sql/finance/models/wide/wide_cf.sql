-- One row per period of a ticker's cash flows, in whole currency units. `amounts` has every name.
-- columns: ticker varchar, scope varchar, fiscal_year integer, period_end date, months bigint, currency varchar,
-- columns: status varchar, filing varchar, cfo decimal(38,6), cfi decimal(38,6), cff decimal(38,6),
-- columns: net_cash_change decimal(38,6), cash_start decimal(38,6), cash_end decimal(38,6), capex decimal(38,6),
-- columns: dividends_paid decimal(38,6), amounts map(varchar, decimal(38,6))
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
