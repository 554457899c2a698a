-- One definition, as its source states it. Readings that agree word for word share one.
-- stored: never
select hash as definition_id, value as definition from raw.ubx_extractions_definitions
union all
select table_id, definition from ubx.printed_tables
union all
select attempt_id, reading from raw.ubx_attempts
