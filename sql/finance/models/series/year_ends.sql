-- One row per ticker: the month in which its year ends, as given or as its statements show.
with votes as (
    select
        ticker,
        year_end_month as inferred_month,
        sum(weight * if(is_sound, 1, 0.01)) as total_weight,
        bool_or(is_sound and weight >= 10) as is_sure,
        max(weight) > 1 as has_evidence,
        bool_or(is_sound and has_day) as has_day,
        bool_or(is_trusted and is_sure) as is_confirmed,
        min(month_number) as first_month
    from finance.year_end_signs
    group by ticker, year_end_month
),

inferred as (
    select votes.*
    from votes
    left join finance.given_tickers using (ticker)
    qualify row_number() over (
        partition by ticker
        order by (is_confirmed and inferred_month = year_end_month) is not true, total_weight desc, first_month, inferred_month
    ) = 1
)

select
    ticker,
    coalesce(given.year_end_month, inferred_month)::integer as year_end_month,
    given.year_end_month is not null as is_given,
    inferred_month,
    coalesce(has_day, false) as has_day,
    coalesce(is_sure, false) as is_inference_sure,
    not is_given and not coalesce(has_evidence, false) as is_guessed
from (select distinct ticker from finance.filings)
left join inferred using (ticker)
left join finance.given_tickers as given using (ticker)
