-- One finding of a check that reads the statuses, and so can have no part in them. It is a warning, unless its subject is
-- one of the `final_supports`.
-- stored: never
select null::varchar as subject
where false
