-- One reading with its grade. A subject uses its best. Ties go to a person's latest, then by the domain's
-- `standing`, then to the delivered one, then to the earliest.
with errors as (
    select
        reading_id,
        bool_or(explanation is null) as has_unexplained_error,
        bool_or(explanation is not null) as has_explained_error,
        first(explained(explanation, message) order by explanation is not null, position, page is null, check_name, message)
            as first_error
    from qc_DOMAIN.reading_findings
    where severity = 'error'
    group by reading_id
),

graded as (
    select
        readings.* replace (coalesce(is_empty, false) as is_empty),
        first_error,
        coalesce(has_unexplained_error, false) as has_unexplained_error,
        coalesce(has_explained_error, false) as has_explained_error,
        origin = 'attempt' and extractor is not distinct from 'person' as is_corrected,
        case
            when has_unexplained_error then 'failing'
            when support = 'source' then 'verified'
            when support is not null then 'consistent'
            else 'unverified'
        end as grade
    from qc_DOMAIN.readings
    left join errors using (reading_id)
    where reading_id is not null
)

select
    *,
    row_number() over best_first = 1 as is_in_use,
    origin <> 'attempt' and count(*) filter (origin <> 'attempt') over best_first = 1 as is_best_delivered
from graded
window best_first as (
    partition by subject
    order by
        barred_because is not null, list_position(['verified', 'consistent', 'unverified', 'failing'], grade),
        if(is_corrected, reading_id, '') desc, standing, origin = 'attempt', is_empty, arrival, reading_id
    rows unbounded preceding
)
