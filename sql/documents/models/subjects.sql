-- One document, or one name that only an extraction has. Its basis is its file's bytes and what its extractions say.
-- A file that crashed its reader is a subject of its own instead.
-- into: qc_documents.subjects
with delivered as (
    select subject, collection, document, string_agg(distinct data_hash, ' ' order by data_hash) as hashes, min(path) as path
    from documents.extractions
    group by all
)

select
    subject, collection, document, source_path, problem, schema_problem, has_schema, is_disputed, path,
    md5(concat_ws(' ', content_hash, hashes)) as basis
from (from documents.files where is_used)
full join delivered using (subject, collection, document)
where has_failed is not true
