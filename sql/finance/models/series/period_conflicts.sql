-- One row per set of figures that cannot all be right: parts that miss their total, or revenue that falls as the period grows.
with revenue as (
    select *, struct_pack(subject, row_number, column_number, filing_month, page, is_confirmed) as figure
    from finance.first_figures
    where canonical = 'revenue_net' and months <= 3 * quarter
),

falls as (
    select
        'order' as kind,
        concat_ws('/', long.subject, long.column_number, 'order') as conflict_id,
        ticker, scope, statement, fiscal_year, canonical, long.subject, long.filing_month, long.page,
        format(
            'Revenue for {} in {} is {}, less than the {} for {} in {}, which it includes',
            long.period_name, long.filing, finance_figure(long.amount),
            finance_figure(short.amount), short.period_name, short.filing
        ) as description,
        short.amount as expected,
        long.amount as found,
        true as is_past_tolerance,
        [short.figure, long.figure] as figures
    from revenue as long
    inner join revenue as short using (ticker, scope, statement, year_end_month, fiscal_year, canonical)
    where long.months = 3 * long.quarter and short.months < long.months and short.quarter <= long.quarter
        and short.amount - long.amount > short.rounding + long.rounding and long.amount >= 0
        and coalesce(short.currency = long.currency, true)
    qualify row_number() over (partition by conflict_id order by short.quarter desc, short.months desc) = 1
)

select * from falls
union all by name
select
    'arithmetic' as kind,
    sum_id as conflict_id,
    ticker, scope, statement, fiscal_year, canonical, subject, filing_month, page,
    format(
        '{} for {} in {} is {}, but {} is {}: they differ by {}',
        canonical, period_name, filing, finance_figure(stated), parts_name, finance_figure(computed),
        finance_figure(abs(stated - computed))
    ) as description,
    computed as expected,
    stated as found,
    is_past_tolerance,
    figures
from finance.period_sums
where has_gap
