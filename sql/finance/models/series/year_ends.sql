-- One row per ticker: the month in which its year ends, as given or as its periods show.
with latest as (
    select *, finance_month(period_end) as month_number
    from finance.dated_columns
    qualify period_end = max(period_end) over (partition by subject)
),

-- A statement's longest period starts with the year. An annual report says most, a lone quarter least.
longest as (
    select *, contains(filing, '_Annual_') as is_annual
    from latest
    where is_annual or months is not null
    qualify row_number() over (partition by subject order by months = 12 and not is_annual, months desc) = 1
),

votes as (
    select
        ticker,
        (month_number - if(is_annual, 0, months)) % 12 + 1 as inferred_month,
        sum(case when is_annual then 100 when months > 3 then 10 when statement = 'cf' then 2 else 1 end
            * if(is_sound, 1, 0.01)) as weight,
        -- Only a quarter's cash flow, or a longer period, is sure to run from the year's start.
        bool_or(is_sound and (is_annual or months > 3)) as is_sure,
        bool_or(is_sound and has_day) as has_day,
        min(month_number) as first_month
    from longest
    group by all
),

inferred as (
    select *
    from votes
    qualify row_number() over (partition by ticker order by weight desc, first_month, inferred_month) = 1
)

select
    ticker,
    coalesce(given.year_end_month, inferred_month)::integer as year_end_month,
    given.year_end_month is not null as is_given,
    inferred_month,
    coalesce(has_day, false) as has_day,
    coalesce(is_sure, false) as is_inference_sure
from (select distinct ticker from finance.filings)
left join inferred using (ticker)
left join finance.given_tickers as given using (ticker)
