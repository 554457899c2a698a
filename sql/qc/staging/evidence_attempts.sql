-- One attempt that is no reading in use but still counts: it is `used` as evidence, or `recorded` for later.
-- stored: never
select null::varchar as attempt_id, null::varchar as outcome
where false
