-- One PDF that could be read, with the facts on its cover. An accent can be encoded in two ways, and its manual's id has
-- that of the extractions.
with extracted as (
    select nfc_normalize(manual) as composed, list(manual order by manual) as spellings
    from ubx.extracted_manuals
    group by all
)

select
    if(not list_contains(spellings, ubx_manual_id(path)), spellings[1], ubx_manual_id(path)) as manual,
    path,
    content_hash,
    firmware,
    protocol_version,
    published,
    len(bookmarks) > 0 as has_outline
from raw.ubx_manuals
left join extracted on nfc_normalize(ubx_manual_id(path)) = composed
where record_number is not null and path not in (select path from ubx.unread_manuals)
