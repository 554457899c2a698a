-- One subject that passes the filters and has each word in its id, the least trusted first. It `is_notable` if
-- anything was found on it, repaired or decided.
select
    domain, subject, status, reason, is_confirmed, count(*) over () as total,
    status in ('flagged', 'repaired', 'accepted')
    or subject in (select subject from qc.findings union select subject from qc.triage union select subject from qc.decisions)
        as is_notable
from qc.subjects
where $domain in ('', domain) and $status in ('', status) and $collection in ('', split_part(subject, '/', 2))
    and not list_contains([contains(lower(subject).replace(',', '').replace('.', ''), word) for word in $words::varchar[]], false)
order by list_position(['flagged', 'unverified', 'consistent', 'accepted', 'repaired'], status), subject
limit $limit offset $offset
