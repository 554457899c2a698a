-- One sign, in one statement, of the month in which its company's year ends. `weight` ranks the sorts of sign. One that
-- `is_sure` leaves no other month possible, and a lone quarter, of weight 1, is only a guess that it is the first.
with columns as (
    select
        *,
        finance_month(period_end) as month_number,
        finance_filing_year(filing) is not null as is_annual,
        period_end = max(period_end) over (partition by subject) as is_latest
    from finance.dated_columns
),

covers as (
    select filing, min(cover_quarter) as cover_quarter, min(form) as form from finance.pdf_files group by filing
),

-- A statement's longest period starts with the year. Twelve months in an interim report may trail any quarter.
longest as (
    select
        *,
        bool_or(months = 12) over (partition by subject) as has_twelve_months,
        coalesce(max(printed_quarter) over (partition by subject), cover_quarter) as stated_quarter
    from columns
    left join covers using (filing)
    where is_latest and (is_annual or months is not null)
    qualify row_number() over (partition by subject order by months = 12 and not is_annual, months desc) = 1
),

flows as (
    select
        ticker, filing, month_number, is_sound, is_trusted, has_day,
        case
            when is_annual then 100
            when stated_quarter is not null and coalesce(weeks % 13 in (0, 1), true) then 50
            when months > 3 then 10
            when statement = 'cf' or form like '10-Q%' then 2
            else 1
        end as weight,
        case
            when is_annual then month_number
            when weight = 50 then month_number - 3 * stated_quarter
            else coalesce(finance_month(period_end - 7 * weeks::integer), month_number - months)
        end as year_month,
        weight > 10 or weight = 10 and not has_twelve_months as is_sure
    from longest
),

-- A balance sheet is compared with the last year end. One that is a quarter back may be only the quarter before.
balances as (
    select
        ticker, filing, is_sound, is_trusted, max(month_number) as month_number, bool_and(has_day) as has_day,
        3 as weight, min(columns.month_number) as year_month, false as is_sure
    from columns
    where statement = 'bs' and not is_annual
    group by ticker, filing, subject, is_sound, is_trusted
    having count(*) = 2 and max(columns.month_number) - min(columns.month_number) in (6, 9)
)

select * exclude (year_month), (year_month % 12 + 1)::integer as year_end_month
from (select * from flows union all by name select * from balances)
