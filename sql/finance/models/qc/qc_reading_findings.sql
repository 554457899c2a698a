-- One finding on a reading, with its line. A wrong unit comes first, then the cells that are to blame, from the top.
-- into: qc_finance.reading_findings
select
    findings.*,
    line,
    [(check_name not like 'finance_unit%')::int, (blames_cells is null)::int, findings.row_number, column_number] as position
from finance.reading_findings as findings
left join finance.table_rows as lines on reading_id = table_id and findings.row_number = lines.row_number
