-- One row per subject that needs a person. The cause that withholds the most subjects comes first.
with queue as (
    select
        domain, subject, diagnosis, action, details, status,
        count(*) filter (status = 'flagged') over (partition by domain, diagnosis) as flagged_count
    from qc.triage
    left join qc.subjects using (domain, subject)
    where not autonomous
)

select * exclude (flagged_count)
from queue
order by flagged_count desc, domain, diagnosis, subject
