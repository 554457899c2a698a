-- One row: the share of subjects that are not flagged, as delivered and now.
select
    count(*) as subject_count,
    coalesce(avg((delivered_status is distinct from 'flagged')::int), 1) as delivered_pass_rate,
    coalesce(avg((status <> 'flagged')::int), 1) as pass_rate
from qc.subjects
