-- One thing on a page that could be a field's value, with the terms of the words around it.
select hash(path) as source, unnest(mentions, max_depth := 2)
from raw.documents_files
