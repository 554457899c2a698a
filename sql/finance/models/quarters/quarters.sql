-- One row per quarter's figure, by the most direct method, with the weakest status of its inputs.
with quarter_ends as (
    select
        ticker, scope, statement, fiscal_year, quarter, preference,
        arg_min(period_end, (filing_month, subject)) as period_end
    from finance.quarter_terms
    where end_quarter = quarter
    group by all
),

-- A quarter has one method. Only a key figure that this method lacks comes from the next.
best as (
    select *
    from finance.quarter_candidates
    inner join quarter_ends using (ticker, scope, statement, fiscal_year, quarter, preference)
    qualify preference = min(preference) over (partition by ticker, scope, statement, fiscal_year, quarter, canonical)
        and (
            preference = min(preference) over (partition by ticker, scope, statement, fiscal_year, quarter)
            or finance_is_key_flow(statement, canonical)
        )
)

select
    ticker,
    scope,
    statement,
    fiscal_year::integer as fiscal_year,
    quarter::integer as quarter,
    first(period_end) over (partition by ticker, scope, statement, fiscal_year, quarter order by preference) as period_end,
    canonical,
    amount,
    method,
    if(note is null, input_status, 'unverified') as status,
    note,
    currency,
    measure,
    label,
    source,
    preference,
    row_number
from best
order by ticker, scope, statement, fiscal_year, quarter, row_number, canonical
