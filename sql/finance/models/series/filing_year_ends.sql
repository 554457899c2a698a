-- One row per filing: the month in which its year ends. It is the ticker's, unless the pages show that this changed.
-- Then a filing keeps to its own year end, or to that of the nearest filing that shows one.
with shown as (
    select filing, ticker, max(month_number) as shown_at, arg_max(year_end_month, (weight, year_end_month)) as shown_month
    from finance.year_end_signs
    where is_sure and is_trusted and has_day
    group by filing, ticker
),

-- A year of 52 or 53 weeks may seem to end a month apart.
changed as (
    select ticker
    from shown
    inner join finance.year_ends using (ticker)
    group by ticker
    having bool_or(shown_month = year_end_month) and bool_or((shown_month - year_end_month + 12) % 12 between 2 and 10)
),

nearest as (
    select signs.filing, arg_min(shown_month, (abs(shown_at - month_number), -shown_at, shown_month)) as own_month
    from finance.year_end_signs as signs
    inner join shown using (ticker)
    semi join changed using (ticker)
    group by signs.filing
)

select filing, coalesce(own_month, year_end_month) as year_end_month, is_guessed as is_year_end_guessed
from finance.filings
inner join finance.year_ends using (ticker)
left join nearest using (filing)
