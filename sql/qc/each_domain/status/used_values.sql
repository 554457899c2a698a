-- One value of a reading in use.
-- into: qc.domain_values
-- stored: never
select
    domain, subject, name, value, printed,
    coalesce(given.status, statuses.status) as status,
    coalesce(given.reason, statuses.reason) as reason,
    source_path, page, box, position
from qc_DOMAIN.final_statuses as statuses
inner join qc_DOMAIN.values as given using (reading_id)
