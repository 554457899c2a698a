-- One row per subject that an attempt made better than it was delivered.
select
    domain, subject, delivered_status, status, reason,
    string_agg(distinct extractor, ', ' order by extractor) as extractors
from qc.subjects
inner join qc.attempts using (domain, subject)
where outcome = 'used' and status <> 'flagged' and status is distinct from delivered_status
group by domain, subject, delivered_status, status, reason
order by delivered_status is distinct from 'flagged', domain, subject
