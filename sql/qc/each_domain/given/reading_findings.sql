-- One finding on one reading. Its errors decide which reading is used.
-- stored: never
select
    null::varchar as reading_id,
    null::varchar as check_name,
    null::varchar as severity,
    null::varchar as message,
    null::varchar as expected,
    null::varchar as found,
    null::varchar as explanation,  -- why an error is the source's own
    null::bigint[] as position,  -- the first error is the one that a reason quotes
    null::varchar as pointer,  -- the name of the value that it is about
    null::bigint as page,
    null::double[] as box,
    null::varchar as path,
    null::bigint as line
where false
