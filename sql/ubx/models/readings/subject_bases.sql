-- Everything that can be a subject, with the hash of what it rests on: its delivered layouts and its manual's PDF.
with candidates as (
    select subject, manual, message, message_key, coalesce(layout_id, 'failed') as delivered
    from ubx.delivered_readings
    union all
    select subject, manual, message, message_key, null from ubx.printed_tables
    union all
    select subject, manual, message, message_key, null from ubx.unread_tables
)

select
    subject,
    min(manual) as manual,
    min(message) as message,
    min(message_key) as message_key,
    count(delivered) > 0 as is_delivered,
    md5(concat_ws(' ', min(source_hash), string_agg(distinct delivered, ' ' order by delivered))) as basis
from candidates
inner join ubx.manuals using (manual)
group by subject
