-- A value is null or left out, but its field's label or column has one.
-- severity: error
-- on: documents.values
-- into: qc_documents.reading_findings
select * exclude (check_name) from documents.value_findings where check_name = 'documents_value_omitted'
