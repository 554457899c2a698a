-- One row per column of a statement in use, placed in its fiscal year. `quarter` is null off a quarter's end.
with counted as (
    select
        dated_columns.*,
        year_end_month,
        is_year_end_guessed,
        bool_or(weeks % 13 not in (0, 1)) over (partition by ticker) as has_uneven_quarters,
        finance_month(period_end) as nearest_month,
        finance_months_past_quarter(nearest_month, year_end_month) as months_past
    from finance.dated_columns
    inner join finance.filing_year_ends using (filing)
),

-- A 52/53-week period that ends on 1 April is headed "Apr", and belongs to March. A day that is given is never moved.
snapped as (
    select
        * exclude (nearest_month, months_past, has_uneven_quarters),
        case
            -- Quarters of 12 and 16 weeks end up to a month from the calendar's.
            when has_uneven_quarters and months_past > 0 then nearest_month + if(months_past = 1, -1, 1)
            when months_past = 1 and not has_day and period_end = last_day(period_end) and months is not null then nearest_month - 1
            when months_past = 2 and day(period_end) between 5 and 15 then nearest_month + 1
            else nearest_month
        end as month_number
    from counted
)

select
    * replace (if(period_end = last_day(period_end) and weeks is null, finance_month_end(month_number), period_end) as period_end),
    finance_fiscal_year(month_number, year_end_month) as fiscal_year,
    case
        when finance_months_past_quarter(month_number, year_end_month) = 0
            then finance_quarter(month_number, year_end_month)
    end as quarter,
    max(month_number) over (partition by subject) as filing_month,
    month_number = filing_month as is_own,
    -- Which printing of a period to use: the filing's own, else the first comparative. An amendment replaces its
    -- report, and unproven tables come last.
    struct_pack(
        is_unsound := not is_sound, filing_month, is_original := not contains(filing, '~amendment'), subject,
        column_number
    ) as precedence,
    finance_period_name(period_end, months) as period_name
from snapped
