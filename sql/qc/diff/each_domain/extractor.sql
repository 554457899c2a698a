-- One value of the reading in use, or of the extractor's.
with sides as (
    select subject, unnest(['before', 'after']) as side, unnest([reading_id, attempt_id]) as reading_id
    from extractor_attempts
    inner join qc_DOMAIN.statuses using (subject)
    where attempt_id is not null
)

select side, subject, name as item, position, value
from sides
inner join qc_DOMAIN.values using (reading_id)
