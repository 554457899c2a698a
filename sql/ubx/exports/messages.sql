-- One file per canonical message, such as NAV-PVT-v0.json, and ubx_messages.json with all of them.
-- stored: never
with documents as materialized (
    select file_stem, document::varchar as document from ubx.documents
)

select file_stem || '.json' as path, document as content
from documents
union all
select 'ubx_messages.json', '{"messages":[' || string_agg(document, ',' order by file_stem) || ']}'
from documents
having count(*) > 0
