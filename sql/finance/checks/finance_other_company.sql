-- A report names another company than most of its ticker's reports do. Companies are renamed, so it is a warning.
-- severity: warn
-- on: finance.filings
-- into: finance.reading_findings
with named as (
    select ticker, filings.filing, pdf_path, company, trim(regexp_replace(
        finance_label_key(company),
        '\b(the|inc|corp|corporation|company|co|ltd|limited|plc|group|holdings|and|subsidiaries)\b ?', '', 'g'
    )) as company_key
    from finance.filings as filings
    inner join (select path, company from finance.pdf_files) on pdf_path = path
    where company is not null
        and filings.filing not in (select filing from finance.subject_bases semi join finance.exclusions using (subject))
),

usual as (
    select ticker, company_key as usual_key, min(company) as usual_company
    from named
    group by ticker, company_key
    qualify row_number() over (partition by ticker order by count(*) desc, min(filing)) = 1
)

select
    reading_id,
    format(
        '{} is a report of {}, but other reports of {} are of {}. Check that it is filed rightly.', pdf_path, company,
        ticker, usual_company
    ) as message,
    usual_company as expected,
    company as found
from named
inner join usual using (ticker)
inner join finance.readings using (ticker, filing)
where finance_likeness(company_key, usual_key) < 0.5
