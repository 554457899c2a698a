-- One document, with its status and the JSON in use.
-- columns: subject varchar, collection varchar, document varchar, status varchar, data json, reason varchar,
-- columns: extractor varchar, source_path varchar
select subject, subjects.collection, document, status, data::json as data, reason, extractor, subjects.source_path
from documents.subjects as subjects
inner join qc_documents.statuses using (subject)
left join (select reading_id, data, extractor from documents.readings) using (reading_id)
order by subject
