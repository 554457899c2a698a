-- One row per key figure of a company and scope, with its quarters in order.
with figures as (
    select unnest(names) as canonical, unnest(titles) as title, generate_subscripts(names, 1) as position
    from (values (
        ['revenue_net', 'gross_profit', 'net_profit', 'cfo'],
        ['Revenue', 'Gross profit', 'Net profit', 'Operating cash']
    )) as chosen (names, titles)
)

select
    ticker, scope, title, currency,
    list(
        struct_pack(fiscal_year, quarter, amount := amount::double, method, status, note) order by fiscal_year, quarter
    ) as points
from finance.quarters
inner join figures using (canonical)
where statement = if(canonical = 'cfo', 'cf', 'pl') and amount is not null
group by ticker, scope, title, currency, position
order by ticker, scope, position, currency
