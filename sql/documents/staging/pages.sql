-- One page, with the keys of its tokens along its lines and down its blocks.
select hash(path) as source, unnest(pages, max_depth := 2), unread_pages <> [] as has_unread_pages
from raw.documents_files
