-- One value of the subject's reading in use. Where it has many, only those whose status is not the subject's.
select name, value, printed, used_values.page, used_values.status
from qc_DOMAIN.used_values
inner join qc_DOMAIN.final_statuses as statuses using (subject)
where subject = $1
qualify count(*) over () <= 12 or used_values.status <> statuses.status
order by position, name
limit 30
