-- A name that a reading goes by, and a name in a manual that it can mean: the same, the same without a suffix
-- (UBX-CFG-DAT-SET), or a longer one (UBX-MGA-ACK for UBX-MGA-ACK-DATA0). Only a manual's nearest kind of match counts.
with names as (
    select distinct message_key from ubx.readings
),

printed as (
    select manual, message_key as printed_key from ubx.printed_tables
    union
    select manual, message_key from ubx.unread_tables
),

printed_names as (
    select distinct printed_key from printed
),

matches as (
    select message_key, message_key as printed_key, 0 as distance from names
    union all
    select message_key, stem, len(message_key) - len(stem)
    from (select message_key, unnest(ubx_stems(message_key)) as stem from names)
    union all
    select message_key, printed_key, 1000
    from (select printed_key, unnest(ubx_stems(printed_key)) as message_key from printed_names)
    semi join names using (message_key)
)

select manual, message_key, printed_key, nullif(message_key[len(printed_key) + 2:], '') as suffix
from matches
inner join printed using (printed_key)
qualify distance = min(distance) over (partition by manual, message_key)
