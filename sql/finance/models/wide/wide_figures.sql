-- One row per period of a series that is not flagged, from its own filing or else the first comparative, with its amounts by name.
with periods as (
    select
        subject, ticker, filing, scope, statement, column_number, precedence, month_number,
        fiscal_year, period_end, months,
        arg_max(status, weakness(status)) as status,
        min(currency) as currency,
        map(list(canonical order by row_number, canonical), list(amount order by row_number, canonical)) as amounts
    from finance.published_figures
    group by all
)

select * exclude (precedence, month_number)
from periods
qualify row_number() over (
    partition by ticker, scope, statement, month_number, months order by precedence
) = 1
