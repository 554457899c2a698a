-- A field's place on the page holds another value, sign or spelling.
-- severity: error
-- on: documents.values
-- into: qc_documents.reading_findings
select * exclude (check_name) from documents.value_findings where check_name = 'documents_value_differs'
