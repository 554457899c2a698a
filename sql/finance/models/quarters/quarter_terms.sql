-- One row per figure that each method needs for a quarter. A period comes from its own filing, else the first comparative.
with methods as (
    select *, count(*) over (partition by quarter, preference) as term_count
    from finance.quarter_methods
),

-- Other rows come from one column, so that a row that two filings name differently is not there twice.
chosen as (
    select figures.*
    from finance.published_figures as figures
    anti join finance.copied_quarters using (subject, column_number)
    where quarter is not null and statement != 'bs'
    window of_period as (partition by ticker, scope, statement, month_number, months order by precedence)
    qualify row_number() over (
        partition by ticker, scope, statement, month_number, months, canonical order by precedence
    ) = 1 and (rank() over of_period = 1 or finance_is_key_flow(statement, canonical))
),

terms as (
    select
        chosen.* exclude (quarter), methods.* exclude (months),
        -- After a change of year end, two years may have one name. The month that a year ends with tells them apart.
        fiscal_year * 12 + year_end_month - 1 as year_month
    from chosen
    inner join methods on chosen.quarter = methods.end_quarter and chosen.months = methods.months
)

select * from terms where is_flow or term_count = 1
-- Cash is carried, never subtracted: a quarter closes with the longer period, and opens with the one before.
union all by name
select * replace (1 as term_count) from terms where canonical = 'cash_end' and term_count > 1 and sign = 1
union all by name
select * replace (1 as term_count, 1 as sign, 'cash_start' as canonical, null as label)
from terms
where canonical = 'cash_end' and end_quarter = quarter - 1
