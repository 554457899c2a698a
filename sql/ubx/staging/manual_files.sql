-- One PDF that could be read, with the facts on its cover.
select
    ubx_manual_id(path) as manual,
    path,
    content_hash,
    firmware,
    protocol_version,
    published,
    len(bookmarks) > 0 as has_outline
from raw.ubx_manuals
where record_number is not null and path not in (select path from ubx.unread_manuals)
