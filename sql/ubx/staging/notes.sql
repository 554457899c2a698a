-- One earlier ruling from the protocol notes.
select
    row_number() over (order by path, record_number) as note_number,
    message,
    ubx_message_key(message) as message_key,
    protocol_version as version,
    variant,
    issue,
    details,
    recommendation,
    canonical_source,
    older_manuals,
    newer_manuals,
    original
from raw.ubx_notes
where record_number is not null
