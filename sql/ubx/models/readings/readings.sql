-- One version of a message: `delivered` by a model, `printed` (the reader's table), or an `attempt` that has not
-- lapsed. A printed table is always checked, but can be put to use only where its manual has no extraction.
with all_readings as (
    select *, 'delivered' as origin, true as is_usable
    from ubx.delivered_readings

    union all by name

    select
        table_id as reading_id, subject, manual, message, message_key, 'reader' as extractor, layout_id,
        tables.source_path as path, table_number as record_number, 'printed' as origin, not has_extraction as is_usable
    from ubx.printed_tables as tables
    inner join ubx.manuals using (manual)

    union all by name

    select
        attempt_id as reading_id, subject, manual, message, message_key, extractor,
        ubx_layout_id(ubx_layout(reading)) as layout_id, created_at, 'attempt' as origin, true as is_usable
    from raw.ubx_attempts
    inner join ubx.subject_bases using (subject, basis)
    where reading is not null
)

select
    * exclude (created_at),
    row_number() over (
        partition by subject order by origin = 'attempt', created_at, path, record_number, reading_id
    ) as arrival
from all_readings
