-- One value in use, as a cell of its collection's typed tables. `row_pointer` is that of its row.
select
    subject, leaves.collection, document,
    documents_array_of(field) as array_field,
    array_to_string(string_split(pointer, '/')[:len(string_split(array_field, '/'))], '/') as row_pointer,
    hash(field) as column_id,
    position,
    value ->> '$' as text
from documents.leaves as leaves
semi join qc_documents.used_readings using (reading_id)
inner join documents.subjects using (subject)
