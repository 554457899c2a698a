-- One row per filing with a statement: the month that it reports on, and the subject that carries its findings.
with reported as (
    select filing, max(filing_month) filter (where is_sound) as reported_month
    from finance.period_columns
    group by all
)

select
    filing,
    ticker,
    frequency,
    year_end_month,
    case
        when frequency = 'Quarterly' then finance_month(finance_filing_date(filing))
        else coalesce(reported_month, finance_filing_year(filing) * 12 + year_end_month - 1)
    end as filing_month,
    (select min(subject) from finance.in_use as in_use where in_use.filing = filings.filing) as subject
from finance.filings as filings
inner join finance.filing_year_ends using (filing)
left join reported using (filing)
where filing in (select filing from finance.in_use)
