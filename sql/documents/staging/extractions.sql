-- What one extractor delivered for one document, in a file or on a line of one.
select
    concat_ws('/', 'documents', collection, document) as subject,
    concat_ws(':', path, line) as reading_id,
    collection, document, extractor, path, line, data_hash, reading, problem
from raw.documents_extractions
where record_number is not null
