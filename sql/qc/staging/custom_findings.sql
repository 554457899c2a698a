-- One finding of the project's own checks.
-- stored: never
select
    null::varchar as subject,
    null::varchar as check_name,
    null::varchar as severity,
    null::varchar as message,
    null::varchar as expected,
    null::varchar as found,
    null::bigint as page,
    null::varchar as path,
    null::varchar as pointer,
    null::bigint as line
where false
