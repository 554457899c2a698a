-- <collection>/json/<document>.json: each document that is not withheld.
select concat_ws('/', export_path(collection), 'json', export_path(document) || '.json') as path, data as content
from documents.records
where status <> 'flagged' and data is not null
