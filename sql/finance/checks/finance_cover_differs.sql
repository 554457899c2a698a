-- A report's cover contradicts its name or its folder. It is filed by its cover.
-- severity: warn
-- on: finance.pdf_files
-- into: finance.subject_findings
select
    min(subject) as subject,
    format(
        'By its cover, {} is {}, and it is read as that. Rename or move the file.', reports.path, filing
    ) as message,
    filing as expected,
    coalesce(named_filing, folder) as found
from finance.pdf_files as reports
inner join (select path, folder from finance.pdf_names) using (path)
inner join finance.subjects using (filing)
where is_contradicted
group by all
