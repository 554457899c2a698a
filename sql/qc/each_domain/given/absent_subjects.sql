-- One of the given subjects that turns out not to exist, in a domain where attempts decide which do.
-- stored: never
select null::varchar as subject
where false
