-- One thing that a reading says, with its place in the source. Without a `status` of its own, it has its subject's.
-- stored: never
select
    null::varchar as reading_id,
    null::bigint as position,
    null::varchar as name,
    null::varchar as value,
    null::varchar as printed,
    null::varchar as status,
    null::varchar as reason,
    null::bigint as page,
    null::double[] as box
where false
