-- One PDF that could be read, and its filing. Of a company's reports on one period, the first has the plain id: one that
-- is named for it, else the report itself before an amendment or a release. The others have a suffix, as in `~release`.
with placed as (
    select
        *,
        finance_filing(ticker, period_key) as plain_filing,
        case when form = 'release' then 'release' when form like '%/A' then 'amendment' else 'report' end as sort
    from finance.pdf_names
    inner join finance.report_covers using (path)
    inner join finance.report_periods using (path)
    inner join finance.report_tickers using (path)
),

-- Copies count once. Different files of one sort that are named for one id are left to claim it together.
rivals as (
    select
        plain_filing, sort, content_hash,
        bool_or(named_filing is not distinct from plain_filing) as is_named,
        if(is_named, null, min((len(path), path))) as first_path
    from placed
    group by plain_filing, sort, content_hash
),

ranked as (
    select
        plain_filing, content_hash,
        dense_rank() over (
            partition by plain_filing
            order by not is_named, list_position(['report', 'amendment', 'release'], sort), first_path
        ) as place,
        dense_rank() over (partition by plain_filing, sort order by not is_named, first_path) as place_in_sort
    from rivals
)

select
    plain_filing || if(place = 1, '', concat('~', sort, nullif(place_in_sort, 1))) as filing,
    path,
    content_hash,
    ticker,
    sure_company as company,
    form,
    period_end,
    cover_quarter,
    plain_filing,
    named_filing,
    is_misnamed or is_misdated as is_contradicted
from placed
left join ranked using (plain_filing, content_hash)
