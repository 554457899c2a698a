-- Everything that can be a subject, with the hash of what it rests on: its delivered layouts and its manual's PDF.
with candidates as (
    select subject, manual, message, message_key, coalesce(definition_basis, 'failed') as delivered
    from ubx.delivered_readings
    left join (select definition_id, definition_basis from ubx.extractions) using (definition_id)
    union all
    select subject, manual, message, message_key, null from ubx.printed_tables
    union all
    select subject, manual, message, message_key, null from ubx.unread_tables
),

subjects as (
    select
        subject, min(manual) as manual, min(message) as message, min(message_key) as message_key,
        string_agg(distinct delivered, ' ' order by delivered) as delivered
    from candidates
    group by subject
)

select
    subject, manual, message, message_key,
    delivered is not null as is_delivered,
    has_extraction and not is_delivered as is_missing,
    md5(concat_ws(' ', source_hash, delivered)) as basis
from subjects
inner join ubx.manuals using (manual)
