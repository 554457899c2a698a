-- One document that an LLM could extract afresh, which takes a schema.
-- into: qc.extractable_subjects
select subject
from documents.subjects
where has_schema and problem is null and schema_problem is null and not is_disputed
