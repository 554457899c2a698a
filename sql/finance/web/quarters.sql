-- One key figure of a company and scope, with its quarters in order. Each names the cell that it is, or is derived from.
with figures as (
    select unnest(names) as canonical, unnest(titles) as title, generate_subscripts(names, 1) as place
    from (values (
        ['revenue_net', 'gross_profit', 'net_profit', 'cfo'],
        ['Revenue', 'Gross profit', 'Net profit', 'Operating cash']
    )) as chosen (names, titles)
),

cells as (
    select
        ticker, scope, statement, fiscal_year, quarter, preference, canonical,
        arg_max({'subject': subject, 'position': row_number * 1000 + column_number}, (sign, end_quarter)) as cell
    from finance.quarter_terms
    semi join figures using (canonical)
    group by all
),

charts as (
    select
        ticker, scope, title, currency, place, dense_rank() over (order by ticker, scope) as company_number,
        list(
            struct_pack(fiscal_year, quarter, amount := amount::double, method, status, note, cell) order by fiscal_year, quarter
        ) as points
    from finance.quarters
    inner join figures using (canonical)
    inner join cells using (ticker, scope, statement, fiscal_year, quarter, preference, canonical)
    where statement = if(canonical = 'cfo', 'cf', 'pl') and amount is not null and contains(lower(ticker), lower($q))
    group by ticker, scope, title, currency, place
)

select *, max(company_number) over () as total
from charts
qualify company_number between $offset + 1 and $offset + $limit
order by company_number, place, currency
