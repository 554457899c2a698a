-- One value of the document. Where it has many, only those that are not verified, the flagged first.
select pointer, value, printed, page, status, if(status in ('verified', 'flagged'), null, reason) as note
from documents.used_values
where subject = $1 and (counts or value <> 'null')
qualify count(*) over () <= 12 or status <> 'verified'
order by status <> 'flagged', position, pointer
limit 30
