-- The ranking of readings and the statuses, which all domains share.

create macro grade_rank(grade) as
    case grade when 'verified' then 1 when 'consistent' then 2 when 'unverified' then 3 when 'failing' then 4 end;

create macro is_trusted(status) as status in ('verified', 'repaired', 'accepted');

-- `grade` is that of the reading in use. A failing reading whose errors are all explained is accepted.
create macro subject_status(grade, failed_as_delivered, has_unexplained_error, has_explained_error) as
    case
        when has_unexplained_error then 'flagged'
        when has_explained_error then 'accepted'
        when grade = 'verified' and failed_as_delivered then 'repaired'
        when grade in ('verified', 'consistent', 'unverified') then grade
        else 'flagged'
    end;

-- What came of an attempt. One that rests on other inputs than today's counts for nothing, whatever it found.
create macro qc_attempt_outcome(own_basis, basis_now, has_failed, is_used) as
    case
        when own_basis is distinct from basis_now then 'lapsed'
        when has_failed then 'failed'
        when is_used then 'used'
        else 'not_used'
    end;
