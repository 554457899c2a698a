-- A value of a kind that is copied is nowhere in a document whose text is sound, and follows from no rule.
-- severity: error
-- on: documents.values
-- into: qc_documents.reading_findings
select * exclude (check_name) from documents.value_findings where check_name = 'documents_value_unprinted'
