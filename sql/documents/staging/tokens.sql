-- One run of letters or of digits on a page.
select hash(path) as source, unnest(tokens, max_depth := 2)
from raw.documents_files
