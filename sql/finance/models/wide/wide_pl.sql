-- One row per period of a ticker's profit and loss account, in whole currency units. `amounts` has every name.
-- columns: ticker varchar, scope varchar, fiscal_year integer, period_end date, months bigint, currency varchar,
-- columns: status varchar, filing varchar, revenue_net decimal(38,6), cost_of_revenue decimal(38,6),
-- columns: gross_profit decimal(38,6), operating_profit decimal(38,6), finance_cost decimal(38,6),
-- columns: profit_before_tax decimal(38,6), taxation decimal(38,6), net_profit decimal(38,6),
-- columns: net_profit_parent decimal(38,6), eps decimal(38,6), eps_diluted decimal(38,6),
-- columns: amounts map(varchar, decimal(38,6))
select
    ticker, scope, fiscal_year, period_end, months, currency, status, filing,
    amounts['revenue_net'] as revenue_net,
    amounts['cost_of_revenue'] as cost_of_revenue,
    amounts['gross_profit'] as gross_profit,
    amounts['operating_profit'] as operating_profit,
    amounts['finance_cost'] as finance_cost,
    amounts['profit_before_tax'] as profit_before_tax,
    amounts['taxation'] as taxation,
    amounts['net_profit'] as net_profit,
    amounts['net_profit_parent'] as net_profit_parent,
    amounts['eps'] as eps,
    amounts['eps_diluted'] as eps_diluted,
    amounts
from finance.wide_figures
where statement = 'pl'
order by ticker, scope, period_end, months
