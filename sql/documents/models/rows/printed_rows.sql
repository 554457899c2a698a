-- One record of a table, with the line that is its printed row. No two records share one. Records that are alike take
-- their lines in order, so a doubled one gets none.
with ranked as (
    select
        *,
        dense_rank() over (partition by array_id, content order by position) as copy,
        row_number() over (partition by row_id order by round(merit, 3) desc, line) as choice,
        count(*) over (partition by row_id order by weight range between 1 preceding and unbounded following) as close_count
    from documents.row_lines
),

best_claims as (
    select array_id, row_id, position, content, line, weight, close_count
    from ranked
    where choice = copy and weight >= 1.25
    qualify row_number() over (partition by array_id, line order by merit desc, position) = 1
),

-- One that is out of the table's order chooses again, and then a line between its neighbours' counts for more.
first_claims as (
    select * exclude (close_count)
    from best_claims
    window in_array as (partition by array_id order by position)
    qualify weight < 1.8 or close_count = 1 or count(*) over (partition by array_id) < 6
        or abs(corr(position, line) over (partition by array_id)) < 0.7
        or coalesce((line - lag(line) over in_array) * (lead(line) over in_array - line) > 0, true)
),

neighbours as (
    select
        row_id,
        last_value(line ignore nulls) over (partition by array_id order by position rows unbounded preceding) as line_before,
        first_value(line ignore nulls) over (partition by array_id order by position rows between current row and unbounded following) as line_after
    from (select distinct array_id, row_id, position from ranked)
    left join (select row_id, line from first_claims) using (row_id)
),

second_choices as (
    select
        *,
        coalesce(line between least(line_before, line_after) and greatest(line_before, line_after), false) as is_between,
        least(abs(line - line_before), abs(line - line_after)) as distance
    from ranked
    inner join neighbours using (row_id)
    anti join first_claims using (row_id)
    anti join first_claims as taken using (array_id, line)
    where weight >= 1.8 or merit > weight and (is_between or distance <= 4)
    qualify row_number() over (partition by row_id order by merit + is_between::int desc, distance, line) = 1
),

claims as (
    select * from first_claims
    union all
    select array_id, row_id, position, content, line, weight
    from second_choices
    qualify row_number() over (partition by array_id, line order by merit desc, position) = 1
),

in_order as (
    select
        *,
        row_number() over (partition by array_id, content order by position) as copy,
        list(line order by line) over (partition by array_id, content) as lines,
        coalesce(corr(position, line) over (partition by array_id) < -0.5, false) as runs_upwards
    from claims
),

placed as (
    select array_id, row_id, position, weight, lines[if(runs_upwards, -copy, copy)] as line from in_order
)

select
    *,
    lag(line) over (partition by array_id order by line) as line_above,
    lead(line) over (partition by array_id order by line) as line_below
from placed
