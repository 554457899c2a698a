-- One leaf of a document's JSON in use, or one thing that it leaves out. `pointer` is a JSON Pointer, and `field` is
-- the same with `*` for each index. `printed`, `label`, `page` and `box` are of its place, or of what is there instead.
-- stored: never
-- columns: subject varchar, collection varchar, document varchar, pointer varchar, field varchar, value json,
-- columns: status varchar, reason varchar, printed varchar, label varchar, page bigint, box double[], cause varchar
select subject, collection, document, pointer, field, value::json as value, status, reason, printed, label, page, box, cause
from documents.used_values
inner join documents.subjects using (subject)
order by subject, position, pointer
