-- A report is another company's: it has another ticker's name, or another name and other figures.
-- severity: error
-- on: finance.comparisons
-- into: finance.subject_findings
with agreement as (
    select unnest([filing, earlier_filing]) as filing, corroborates
    from finance.comparisons
    where measure = 'money'
),

-- A company that was renamed still prints its earlier figures.
strangers as (
    select filing, bool_or(corroborates) as is_linked
    from agreement
    group by all
),

names as (
    select ticker, finance_label_key(company) as company_key
    from finance.given_tickers
),

reports as (
    select ticker, filings.filing, pdf_path, company, finance_label_key(company) as company_key, is_linked
    from finance.filings as filings
    inner join (select path, company from finance.pdf_files) on pdf_path = path
    left join strangers on filings.filing = strangers.filing
    where not coalesce(is_linked, false)
)

select
    subject,
    format('{} is a report of {}, which is not {}. Move or rename it.', pdf_path, company, reports.ticker) as message,
    company as found
from reports
inner join finance.in_use using (filing)
where (
    not is_linked
    and reading_id in (select reading_id from finance.reading_findings where check_name = 'finance_other_company')
) or (
    company_key in (select company_key from names)
    and exists (select 1 from names where names.ticker = reports.ticker and names.company_key != reports.company_key)
)
