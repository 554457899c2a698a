-- One row per ticker that the user describes. A year end that is given in two ways is not given.
select
    upper(ticker) as ticker,
    min(company) as company,
    min(industry) as industry,
    case when count(distinct year_end_month) = 1 then min(year_end_month) end as year_end_month
from raw.finance_tickers
where ticker is not null
group by all
