-- Two different reports of a company are on one period. Both are read, and the quarters come from an amendment if there is one.
-- severity: warn
-- on: finance.pdf_files
-- into: finance.subject_findings
select
    min(subject) as subject,
    format(
        '{} is on the same period as {}, so it is read as {}. Remove it if it is not needed.',
        reports.path, first_reports.pdf_path, reports.filing
    ) as message
from finance.pdf_files as reports
inner join finance.filings as first_reports on plain_filing = first_reports.filing
inner join finance.subjects as subjects on reports.filing = subjects.filing
where reports.filing <> plain_filing and first_reports.pdf_path is not null
group by all
