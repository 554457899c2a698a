-- One manual's vote on the message, after repair.
select manual, role, status, fingerprint, pages, discrepancy as note
from ubx.message_sources
where vote_id in (select vote_id from ubx.subjects where subject = $1)
order by manual
