-- No rows: the columns that a project's own checks may select.
-- into: qc.custom_findings
select
    null::varchar as subject,
    null::varchar as check_name,
    null::varchar as severity,
    null::varchar as message,
    null::varchar as expected,
    null::varchar as found,
    null::bigint as page,
    null::varchar as path,
    null::bigint as line
where false
