-- An identifier fails its check digits, and sound text does not print it so.
-- severity: error
-- on: documents.values
-- into: qc_documents.reading_findings
select * exclude (check_name) from documents.value_findings where check_name = 'documents_check_digits_fail'
