-- A report's statements contradict its filing's date. Or the report that is named for a filing is another's, and an
-- extraction may have been made from it.
-- severity: error
-- on: finance.filings
-- into: finance.reading_findings
with misfiled as (
    select
        filing,
        format(
            '{} is named {} but its statements end on {}. Rename or replace the file.', path, filing, period_end
        ) as message,
        period_key as expected,
        period_end::varchar as found
    from finance.filings
    inner join (select path, period_end from finance.pdf_files) on pdf_path = path
    where not finance_fits_filing(filing, period_end)
    union all
    select
        filings.filing,
        format(
            '{} is named {} but is {}, and this may have been taken from it. Rename or replace the files.',
            path, named_filing, reports.filing
        ),
        named_filing,
        reports.filing
    from finance.filings as filings
    inner join finance.pdf_files as reports on filings.filing = named_filing
    where is_contradicted and pdf_path is null
)

select reading_id, message, expected, found, true as blames_cells, true as blames_all_measures
from misfiled
inner join finance.readings using (filing)
