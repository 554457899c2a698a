-- One manual's vote on the message or the key, after repair.
select manual, role, status, fingerprint, pages, discrepancy as note
from ubx.message_sources
where vote_id in (select vote_id from ubx.subjects where subject = $1)

union all

select
    manual,
    case when precedence = 1 and keys.status <> 'flagged' then 'source' when is_on_page then 'alternative' else 'outlier' end,
    keys.status, fingerprint, if(page is null, null, [page]), if(precedence = 1, null, cells)
from ubx.key_subjects as keys
left join (select name, fingerprint, precedence from ubx.key_forms) using (name, fingerprint)
where name = (select name from ubx.key_subjects where subject = $1) and reading_id is not null
order by manual
