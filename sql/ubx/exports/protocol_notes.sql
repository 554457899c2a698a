-- protocol_notes.json: the earlier rulings, and one for each newly adjudicated message. It can be used as an input.
select
    'protocol_notes.json' as path,
    json_object('notes', coalesce(list(note order by note_number), [])) as content
from ubx.document_notes
having exists (select 1 from ubx.subjects)
