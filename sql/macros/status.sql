create macro is_trusted(status) as status in ('verified', 'repaired', 'accepted');

-- A finding's message, after its explanation if it has one.
create macro explained(explanation, message) as concat_ws('. ', rtrim(explanation, '.'), message);

-- The trusted statuses are as good as each other. The longer names are those of `ubx.messages`.
create macro status_rank(status) as
    case
        when is_trusted(status) or status = 'single_source_verified' then 1
        when status = 'consistent' then 2
        when status in ('unverified', 'single_source') then 3
        else 4
    end;

-- A status's place, from the strongest to the weakest.
create macro weakness(status) as
    list_position(['verified', 'repaired', 'accepted', 'consistent', 'unverified', 'flagged'], status);

-- An aggregate: of the statuses of a figure's inputs, the one that it must carry. A missing input makes it unverified.
create macro weakest_status(status) as arg_max(coalesce(status, 'unverified'), weakness(coalesce(status, 'unverified')));
