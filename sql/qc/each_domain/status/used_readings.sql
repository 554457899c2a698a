-- The reading that one subject uses, or the row that stands for its missing one, with the status that its own findings
-- give it. `delivered_status` is the same without repair.
with graded as (
    select
        *,
        case when grade = 'failing' then 'flagged' when has_explained_error then 'accepted' else grade end as own_status
    from qc_DOMAIN.graded_readings
    where is_in_use or is_best_delivered
),

missing as (
    select subject, reason, path, source_path from qc_DOMAIN.readings where reading_id is null
)

select
    subject,
    used.reading_id,
    used.origin,
    used.extractor,
    used.grade,
    coalesce(used.accepted_status, 'accepted') as accepted_status,
    coalesce(used.is_empty, true) as is_empty,
    case
        when used.own_status = 'verified' and (replaced.grade = 'failing' or missing.subject is not null) then 'repaired'
        else coalesce(used.own_status, 'unverified')
    end as status,
    case
        when status <> 'repaired' then coalesce(used.reason, missing.reason)
        when used.is_corrected then format('Corrected by a person, and matches {}.', coalesce(used.place, 'its source'))
        else format(
            'Read again from {}. As delivered: {}', coalesce(used.place, 'its source'), coalesce(replaced.first_error, 'missing')
        )
    end as reason,
    coalesce(if(used.is_best_delivered, used.own_status, replaced.own_status), 'unverified') as delivered_status,
    if(used.subject is null, missing.path, used.path) as path,
    used.line,
    coalesce(used.source_path, missing.source_path) as source_path
from (from graded where is_in_use) as used
full join missing using (subject)
left join (from graded where not is_in_use) as replaced using (subject)
