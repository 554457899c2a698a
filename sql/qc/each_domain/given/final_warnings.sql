-- One warning from a check that reads the statuses, and so can have no part in them.
-- stored: never
select null::varchar as subject
where false
