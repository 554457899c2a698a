-- One value that a repair or a correction set, or one row that it took out.
with delivered as (
    select pointer, value, cause, reason, position
    from documents.verdicts
    where reading_id = (
        select reading_id from qc_documents.graded_readings where subject = $subject and is_best_delivered and not is_in_use
    )
),

changed as (
    select pointer, value, page, box, position
    from documents.used_values
    where subject = $subject and (status = 'repaired' or is_set_by_person)
)

select
    if(changed.pointer is null, reason, pointer) as message, delivered.value ->> '$' as before, changed.value ->> '$' as after,
    page, box
from changed
full join delivered using (pointer)
where changed.pointer is not null or cause = 'row_invented'
order by coalesce(changed.position, delivered.position), pointer
