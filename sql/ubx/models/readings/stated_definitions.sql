-- One definition, as its source states it.
-- stored: never
select path || ':' || record_number as definition_id, definition from raw.ubx_extractions where definition is not null
union all
select table_id, definition from ubx.printed_tables
union all
select attempt_id, reading from raw.ubx_attempts where reading.key is null
