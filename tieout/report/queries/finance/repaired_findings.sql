-- One row per finding on a delivered statement that an attempt has replaced.
select
    subject, check_name, severity, message, expected, found, findings.page,
    coalesce(pdf_path, source_path) as source_path, findings.box
from finance.graded_readings
inner join finance.reading_findings as findings using (reading_id)
inner join finance.statements using (subject)
left join finance.filings using (filing)
where is_best_delivered and not is_in_use
order by subject, findings.box is null, severity, row_number, column_number, check_name, message
