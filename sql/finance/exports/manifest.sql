-- step2_statement_pages.json: the user's page manifest with approved changes, and the pages of statements that it does not list.
with given as (
    select upper(ticker) as ticker, period_key, scope, statement, min(pages) as given_pages
    from raw.finance_manifest
    where ticker is not null
    group by all
),

found as (
    select files.ticker, period_key, files.scope, files.statement, listed_pages, pages
    from finance.statement_files as files
    inner join finance.subjects using (subject)
),

scopes as (
    select
        ticker,
        period_key,
        scope,
        map(
            list(upper(statement) order by statement desc),
            list(coalesce(listed_pages, nullif(given_pages, []), pages, []) order by statement desc)
        ) as statements
    from given
    full join found using (ticker, period_key, scope, statement)
    group by all
),

periods as (
    select ticker, period_key, map(list(scope order by scope), list(statements order by scope)) as scopes
    from scopes
    group by all
),

tickers as (
    select ticker, map(list(period_key order by period_key), list(scopes order by period_key)) as periods
    from periods
    group by all
)

select
    'step2_statement_pages.json' as path,
    to_json(map(list(ticker order by ticker), list(periods order by ticker))) as content
from tickers
having count(*) > 0
