-- A value breaks the schema.
-- severity: error
-- on: documents.values
-- into: qc_documents.reading_findings
select * exclude (check_name) from documents.value_findings where check_name = 'documents_schema_broken'
