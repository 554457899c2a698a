-- One subject that an LLM could read afresh from its source.
-- stored: never
select null::varchar as subject
where false
