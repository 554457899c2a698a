-- An array has a row that its table does not print, or not as often.
-- severity: error
-- on: documents.values
-- into: qc_documents.reading_findings
select * exclude (check_name) from documents.value_findings where check_name = 'documents_row_invented'
