-- A value is printed, but its place belongs to another field or row.
-- severity: error
-- on: documents.values
-- into: qc_documents.reading_findings
select * exclude (check_name) from documents.value_findings where check_name = 'documents_value_misplaced'
