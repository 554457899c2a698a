-- One row per period of a ticker's profit and loss account, in whole currency units. `amounts` has every name.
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
