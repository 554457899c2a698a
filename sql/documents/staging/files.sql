-- One file of a document. Where different files have one name, the document `is_disputed`, and copies count once.
select
    concat_ws('/', 'documents', collection, document) as subject,
    collection, document, source_path, files.content_hash, problem, schema_problem, has_schema,
    count(distinct files.content_hash) over same_name > 1 as is_disputed,
    source_path = min(source_path) over same_name as is_used,
    files.error is not null as has_failed
from raw.documents_folders
inner join raw.documents_files as files on source_path = files.path
window same_name as (partition by collection, document)
