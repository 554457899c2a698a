-- One file per canonical message, such as NAV-PVT-v0.json, and ubx_messages.json with all of them.
-- stored: never
with documents as materialized (
    select file_stem, document::varchar as document from ubx.documents
)

select file_stem || '.json' as path, null as piece, document as content
from documents
union all
select 'ubx_messages.json', '1' || file_stem, concat(if(file_stem = first_stem, '{"messages":[', ','), document)
from documents, (select min(file_stem) as first_stem from documents)
union all
select 'ubx_messages.json', '2', ']}'
from documents
having count(*) > 0
