-- One reading that was not delivered: `printed` (the reader's table), or an `attempt` that has not lapsed. A printed
-- table is always checked, but can be put to use only where its manual has no extraction.
select
    table_id as reading_id, table_id as definition_id, subject, manual, message, message_key, 'reader' as extractor,
    layout_id, tables.source_path as path, 'printed' as origin, not has_extraction as is_usable, table_number as arrival
from ubx.printed_tables as tables
inner join ubx.manuals using (manual)

union all by name

select
    attempt_id as reading_id, attempt_id as definition_id, subject, manual, message, message_key, extractor,
    ubx_layout_id(ubx_layout(reading)) as layout_id, 'attempt' as origin, true as is_usable,
    (1::bigint << 62) + row_number() over (order by created_at, attempt_id) as arrival
from qc_ubx.standing_attempts
inner join ubx.subject_bases using (subject)
where reading is not null
