-- An identifier fails its check digits, and the document prints it so.
-- severity: warn
-- on: documents.values
-- into: qc_documents.reading_findings
select * exclude (check_name) from documents.value_findings where check_name = 'documents_check_digits_misprinted'
