-- One definition, as its source states it. Readings that agree word for word share one.
-- stored: never
select definition_id, definition from ubx.answers
union all
select table_id, definition from ubx.printed_tables
union all
select attempt_id, reading from raw.ubx_attempts
