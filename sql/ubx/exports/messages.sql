-- One file per canonical message, such as NAV-PVT-v0.json, and ubx_messages.json with all of them.
select file_stem || '.json' as path, document as content
from ubx.documents
union all
select 'ubx_messages.json', json_object('messages', list(document order by file_stem))
from ubx.documents
having count(*) > 0
