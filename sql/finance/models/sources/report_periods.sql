-- One PDF and its period key: from its name, unless its cover and its statements agree on another period.
with columns as (
    select path, printed_column.period_end, printed_column.months
    from raw.finance_pdfs, unnest(statements) as found(printed), unnest(printed.columns) as headed(printed_column)
    where printed.is_primary and printed_column.doubt is null
    qualify printed_column.period_end = max(printed_column.period_end) over (partition by path)
),

latest as (
    select path, max(period_end) as period_end, coalesce(min(months) >= 12, false) as has_only_years
    from columns
    group by path
),

printed as (
    select
        path, named_filing, period_end,
        coalesce(if(form <> 'release', cover_end, null), period_end, cover_end) as reported_end,
        if(form <> 'release', form not like '10-Q%', has_only_years) as is_annual,
        coalesce(
            finance_same_period(cover_end, 0, period_end, 0), year(period_end) - cover_year in (0, 1),
            form = 'release' and period_end is not null, false
        ) and not coalesce(finance_fits_filing(named_filing, period_end), true) as is_misdated
    from finance.pdf_names
    inner join finance.report_covers using (path)
    left join latest using (path)
)

select
    path,
    period_end,
    reported_end,
    is_misdated,
    case
        when named_filing is not null and not is_misdated then lower(named_filing[len(finance_ticker_of(named_filing)) + 2:])
        when is_annual then 'annual_' || year(reported_end - 7)
        else 'quarterly_' || reported_end
    end as period_key
from printed
