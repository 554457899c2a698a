-- One published layout of a canonical message, with the manuals and the firmware that have it.
-- stored: never
with listed as (
    select
        vote_id,
        fingerprint,
        list(struct_pack(manual, firmware, protocol_version, published, pages, status) order by manual) as manuals
    from ubx.message_sources
    where role <> 'outlier'
    group by vote_id, fingerprint
)

select *, list_sort(list_distinct([one.firmware for one in manuals])) as firmware
from listed
