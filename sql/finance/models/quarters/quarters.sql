-- One row per quarter's figure, by the most direct method, with the weakest status of its inputs.
-- columns: ticker varchar, scope varchar, statement varchar, fiscal_year integer, quarter integer, period_end date,
-- columns: canonical varchar, amount decimal(38,6), method varchar, status varchar, note varchar, currency varchar,
-- columns: measure varchar, label varchar, source varchar, preference bigint, row_number bigint,
-- columns: year_month integer
with quarter_ends as (
    select
        ticker, scope, statement, year_month, quarter, preference,
        arg_min(period_end, (filing_month, subject)) as period_end
    from finance.quarter_terms
    where end_quarter = quarter
    group by all
),

-- A quarter has one method. Only a key figure that this method lacks comes from the next.
best as (
    select *
    from finance.quarter_candidates
    inner join quarter_ends using (ticker, scope, statement, year_month, quarter, preference)
    qualify preference = min(preference) over (partition by ticker, scope, statement, year_month, quarter, canonical)
        and (
            preference = min(preference) over (partition by ticker, scope, statement, year_month, quarter)
            or finance_is_key_flow(statement, canonical)
        )
),

-- Where a change of year end puts a quarter in two fiscal years, the more direct figure is kept.
once as (
    select *
    from best
    qualify row_number() over (
        partition by ticker, scope, statement, year_month + 3 * quarter, canonical order by preference, year_month
    ) = 1
)

select
    ticker,
    scope,
    statement,
    fiscal_year::integer as fiscal_year,
    quarter::integer as quarter,
    first(period_end) over (partition by ticker, scope, statement, year_month, quarter order by preference) as period_end,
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
    row_number,
    year_month::integer as year_month
from once
order by ticker, scope, statement, year_month, quarter, row_number, canonical
