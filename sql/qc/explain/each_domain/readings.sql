-- One reading of the subject, and why it is or is not in use.
with graded as (
    select *, any_value(grade) filter (is_in_use) over () as best_grade
    from qc_DOMAIN.graded_readings
    where subject = $1
)

select
    origin, extractor, if(origin = 'attempt', null, path) as path, grade, is_in_use,
    case
        when is_in_use and count(*) over () = 1 then 'It is the only one.'
        when is_in_use then 'No other that may be used has a better grade.'
        when barred_because is not null then barred_because
        when grade = best_grade
            then 'It ties with the one in use. Ties go to the latest correction, the delivered one, then the earliest.'
        else format('The one in use is {}.', best_grade)
    end as why,
    coalesce(first_error, if(grade = 'verified', null, reason)) as error
from graded
order by origin = 'attempt', arrival, reading_id
