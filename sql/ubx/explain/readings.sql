-- One reading of the subject, and why it is or is not in use.
with graded as (
    select *, any_value(grade) filter (is_in_use) over () as best_grade
    from ubx.graded_readings
    where subject = $1
)

select
    graded.origin, extractor, path, grade, is_in_use,
    case
        when is_in_use and count(*) over () = 1 then 'It is the only one.'
        when is_in_use then 'No other has a better grade.'
        when grade = best_grade
            then 'It ties with the one in use. Ties go to the latest correction, the delivered one, then the earliest.'
        else format('The one in use is {}.', best_grade)
    end as why,
    first_error as error
from graded
inner join ubx.readings using (reading_id)
order by graded.arrival
