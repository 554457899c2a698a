-- quarterly_{pl,cf}/{T}.json: the quarters, with money in thousands.
with valued as (
    select *, finance_json_number(if(measure = 'money', amount * 0.001, amount)) as entry
    from finance.quarters
),

quarters as (
    select
        ticker, statement, scope, fiscal_year, quarter, period_end,
        first(method order by preference) as method,
        concat_ws(
            '. ',
            first(source order by preference, len(source) desc, source),
            'Unverified, as their inputs are on different bases: '
                || string_agg(canonical, ', ' order by canonical) filter (where note not like '%a guess'),
            min(note) filter (where note like '%a guess')
        ) as source,
        map(list(canonical order by row_number, canonical), list(entry order by row_number, canonical)) as entries,
        map(list(canonical order by row_number, canonical), list(label order by row_number, canonical)) as labels
    from valued
    group by all
)

select
    format('quarterly_{}/{}.json', statement, ticker) as path,
    json_object('ticker', ticker, 'fiscal_year_end_month', year_end_month, 'quarters', list(json_object(
        'quarter', 'Q' || quarter,
        'period_end', period_end,
        'fiscal_year', fiscal_year,
        'consolidation', scope,
        'method', method,
        'source', source,
        'unit_type', 'thousands',
        'values', entries,
        'source_labels', labels
    ) order by period_end, scope)) as content
from quarters
inner join finance.year_ends using (ticker)
group by statement, ticker, year_end_month
