-- One PDF that could be read. Its name gives its filing; failing that, its folder and its statements' latest date do.
with periods as (
    select path, printed_column.period_end, printed_column.months
    from raw.finance_pdfs, unnest(statements) as found(printed), unnest(printed.columns) as headed(printed_column)
    where printed.is_primary and printed_column.doubt is null
    qualify printed_column.period_end = max(printed_column.period_end) over (partition by path)
),

latest as (
    select path, max(period_end) as period_end, coalesce(min(months) >= 12, false) as is_annual
    from periods
    group by path
),

folders as (
    select path, arg_max(parse_path(path[len(root) + 2:]), len(root)) as parts
    from raw.finance_pdfs, (select rtrim(unnest(pdfs), '/') as root from settings.finance)
    where starts_with(path, root || '/')
    group by path
)

select
    coalesce(
        finance_filing_in(parse_filename(path, true)),
        finance_filing(
            if(len(parts) > 1, parts[1], null),
            if(is_annual, 'annual_' || year(period_end - 7), 'quarterly_' || period_end)
        )
    ) as filing,
    path,
    content_hash,
    company,
    period_end
from raw.finance_pdfs
left join latest using (path)
left join folders using (path)
where record_number is not null
