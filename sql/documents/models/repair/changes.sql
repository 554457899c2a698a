-- One change that a repair made, and how it fared. It `holds` if its values now have the status that it needs.
with changes as (
    select reading_id, subject, unnest(changes, max_depth := 2) from documents.readings
),

values_under as (
    select reading_id, unnest(documents_pointer_and_parents(pointer)) as pointer, status
    from documents.verdicts
    semi join changes using (reading_id)
    where status = 'flagged' or cause not in ('inferred', 'absent', 'maybe_omitted', 'usually_given')
)

select
    reading_id, subject, pointer, repair_id,
    coalesce(bool_and(is_trusted(status) or status = 'consistent' and needs = 'consistent') filter (status is not null),
        true) as holds
from changes
left join values_under using (reading_id, pointer)
group by all
