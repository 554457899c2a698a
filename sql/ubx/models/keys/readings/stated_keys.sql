-- One version of a key as its source states it: `delivered` by an LLM, `printed`, or from an `attempt`. A printed key
-- is always checked, but can be put to use only where its manual has no extraction of keys.
select
    concat('key ', file_number, ':', record_number) as reading_id, ubx_key_subject(manual, name) as subject, manual, name,
    'delivered' as origin, extractor, path, (file_number << 32) + record_number as arrival, true as is_usable, stated, problems
from ubx.delivered_keys

union all by name

select
    reading_id, subject, manual, name, 'printed' as origin, 'reader' as extractor, source_path as path,
    row_number as arrival, manual not in (select manual from ubx.key_extractions) as is_usable, stated
from ubx.printed_keys
inner join ubx.manuals using (manual)

union all by name

select
    attempt_id as reading_id, subject, manual, name, 'attempt' as origin, extractor,
    (1::bigint << 62) + row_number() over (order by created_at, attempt_id) as arrival, true as is_usable, reading.key as stated
from qc_ubx.standing_attempts
inner join ubx.key_bases using (subject)
where reading.key is not null
