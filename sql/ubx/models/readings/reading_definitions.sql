-- One reading's definition, as its source states it.
select format('{}:{}', path, record_number) as reading_id, definition from raw.ubx_extractions
union all
select table_id, definition from ubx.printed_tables
union all
select attempt_id, reading from raw.ubx_attempts
