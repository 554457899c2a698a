-- One finding on a statement, with the line of its row in the reading in use.
-- into: qc_finance.subject_findings
select
    findings.*, line, check_name = 'finance_filing_excluded' as is_exclusion,
    check_name = 'finance_file_unplaced' and subject ^@ 'file:' as follows_from_basis
from finance.subject_findings as findings
left join finance.in_use using (subject)
left join finance.table_rows as lines on reading_id = table_id and findings.row_number = lines.row_number
