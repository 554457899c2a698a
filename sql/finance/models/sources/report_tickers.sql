-- One PDF and its ticker: a person's, or the one that its name or folder gives, if that stands. Otherwise it is its
-- company's: the one that another of its reports is filed under, its latest symbol, the user's for that name, or a
-- short form of the name.
with reports as (
    select *, coalesce(set_ticker, if(stands, given_ticker, null)) as filed_ticker
    from finance.report_covers
    inner join finance.report_periods using (path)
    left join finance.report_claims using (path)
    left join (select path, ticker as set_ticker from finance.given_companies) using (path)
),

users_names as (
    select finance_letters(finance_short_name(company)) as name_key, min(ticker) as users_ticker
    from finance.given_tickers
    group by all
),

companies as (
    select
        company_id,
        coalesce(
            arg_max(filed_ticker, (reported_end, path)),
            arg_max(symbol, (reported_end, path)),
            min(users_ticker),
            arg_min(finance_short_name(company), (reported_end, path))
        ) as company_ticker
    from reports
    left join users_names on finance_letters(finance_short_name(company)) = name_key
    group by company_id
)

select
    path,
    coalesce(filed_ticker, company_ticker) as ticker,
    coalesce(is_contradicted and set_ticker is null, false) as is_misnamed
from reports
left join companies using (company_id)
