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

-- These take a subject's `custom_errors`, from qc.custom_errors, and its basis. The first error that nobody accepted.
create macro custom_error(errors, basis) as list_min([one.message for one in errors if one.acceptances[basis] is null]);

create macro custom_acceptance(errors, basis) as list_min([one.acceptances[basis] for one in errors]);

-- `status` is what the built-in checks gave. An acceptance never raises it.
create macro final_status(status, errors, basis) as
    case
        when custom_error(errors, basis) is not null then 'flagged'
        when errors is not null and is_trusted(status) then 'accepted'
        else status
    end;

-- Null where the project's own checks leave the status as it was.
create macro custom_reason(status, errors, basis) as
    case
        when final_status(status, errors, basis) <> status
            then coalesce(custom_error(errors, basis), custom_acceptance(errors, basis))
    end;
