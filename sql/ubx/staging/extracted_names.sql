-- One name that a message was asked for by, and its key.
select message, ubx_message_key(message) as message_key
from (
    select distinct coalesce(requested_name, 'unnamed-' || record_number) as message
    from raw.ubx_extractions
    where record_number is not null
)
