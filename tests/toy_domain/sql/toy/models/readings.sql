-- One version of a number: the file's, or an attempt's.
-- into: qc_toy.readings
with versions as (
    select path as subject, path as reading_id, 'delivered' as origin, value from raw.toy_numbers where error is null
    union all by name
    select subject, attempt_id as reading_id, 'attempt' as origin, extractor, reading.value
    from qc_toy.standing_attempts
    where reading is not null
)

select *, 'source' as support, 'It is even.' as reason, subject as source_path from versions
