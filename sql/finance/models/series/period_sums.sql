-- One row per cumulative key flow whose parts are all printed: the two sides, and the figures behind them.
with splits as (
    select *, count(*) over (partition by total_months, preference) as part_count
    from finance.period_splits
),

added as (
    select
        ticker, scope, statement, year_end_month, fiscal_year, canonical, total_months, preference,
        sum(amount) as computed,
        sum(rounding) as part_rounding,
        string_agg(period_name || ' in ' || filing, ' + ' order by end_quarter) as parts_name,
        list(struct_pack(subject, row_number, column_number, filing_month, page, is_confirmed) order by end_quarter) as parts,
        list(currency) as currencies
    from finance.first_figures
    inner join splits on first_figures.quarter = splits.end_quarter and first_figures.months = splits.months
    group by ticker, scope, statement, year_end_month, fiscal_year, canonical, total_months, preference
    having count(*) = any_value(part_count)
    qualify preference = min(preference) over (
        partition by ticker, scope, statement, year_end_month, fiscal_year, canonical, total_months
    )
),

totals as (
    select *, max(abs(amount)) over (
        partition by ticker, scope, statement, year_end_month, fiscal_year, canonical
    ) as year_size
    from finance.first_figures
    where months = 3 * quarter
)

select
    ticker, scope, statement, year_end_month, fiscal_year, canonical, subject, filing, filing_month, period_name, page,
    concat_ws('/', subject, column_number, canonical) as sum_id,
    amount as stated,
    computed,
    parts_name,
    abs(amount - computed) > rounding + part_rounding as has_gap,
    has_gap and abs(amount - computed)::double > year_size::double * settings.period_tolerance as is_past_tolerance,
    list_append(parts, struct_pack(subject, row_number, column_number, filing_month, page, is_confirmed)) as figures
from totals
inner join added using (ticker, scope, statement, year_end_month, fiscal_year, canonical)
cross join settings.finance as settings
where months = total_months and len(list_distinct(list_append(currencies, currency))) <= 1
