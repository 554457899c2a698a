-- One finding on a statement or on the reading that it uses, as sql/qc takes it.
-- into: qc.domain_findings
select
    subject, check_name, severity, message, expected, found, findings.page,
    coalesce(findings.path, statements.path, pdf_path) as path,
    line,
    coalesce(pdf_path, source_path) as source_path,
    findings.box,
    explanation
from finance.used_findings as findings
left join finance.statements as statements using (subject)
left join finance.filings using (filing)
left join finance.table_rows as lines on statements.reading_id = table_id and findings.row_number = lines.row_number
