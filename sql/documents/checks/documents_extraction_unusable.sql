-- A line of a file of extractions cannot be read or names no document, or an extraction is past a limit.
-- severity: error
-- on: documents.records
-- into: qc_documents.subject_findings
select subject, format('{} cannot be used: {}.', reading_id, rtrim(problem, '.')) as message, path, line
from documents.extractions
semi join documents.subjects using (subject)
where problem is not null
