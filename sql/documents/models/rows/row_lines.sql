-- One line that may be the printed row of a record in an array that is a table. Each of the record's values on the
-- line weighs 1, and one on a line next to it less. A heading that names its field, and a column that its field has in
-- other records, add a little.
with places as (
    select * from documents.scored_places where row_id is not null and kind <> 'currency' and not is_category
),

near as (
    select
        array_id, row_id, leaf, field_id, first_token, heading, x0, x1, first_line, last_line,
        unnest(range(first_line - 2, last_line + 2)) as line,
        case when line between first_line and last_line then 1 when line < first_line
            then 0.5 / (first_line - line) else 0.3 end as closeness
    from places
),

first_weights as (
    select array_id, row_id, line, least(sum(closeness), count(distinct first_token)) as weight, max(closeness) as closest
    from (select array_id, row_id, line, leaf, max(closeness) as closeness, arg_max(first_token, closeness) as first_token
        from near group by all)
    group by array_id, row_id, line
    having closest = 1
    qualify weight >= max(weight) over (partition by row_id) - 1.5
),

best_lines as (
    select * from first_weights qualify weight = max(weight) over (partition by row_id)
),

steps as (
    select array_id, field_id, step, count(distinct row_id) as row_count
    from (select *, unnest(documents_steps(x0, x1)) as step
        from near semi join (from best_lines where weight >= 1.3) using (row_id, line))
    group by all
),

records as (
    select
        array_id, row_id, min(position) as position, hash(list(coalesce(value, '') order by field)) as content,
        count(*) over (partition by array_id) as row_count
    from documents.leaves
    where row_id is not null
    group by array_id, row_id
),

off_row_periods as (
    select leaves.array_id
    from documents.leaves as leaves
    left join (select distinct leaf, true as is_on_row from near semi join best_lines using (row_id, line)
        where closeness = 1) using (leaf)
    inner join records using (array_id, row_id)
    where regexp_full_match(value, '"?(?i)(fy|cy|[qh]\d)? ?(19|20)\d\d ?(q\d|h\d|ytd|fy|\d+m)?"?')
    group by leaves.array_id, field_id
    having count(is_on_row) < 0.5 * count(*) and count(*) > 0.5 * max(row_count)
),

tables as (
    select array_id
    from records
    inner join (from best_lines where weight >= 1.25) using (array_id, row_id)
    anti join off_row_periods using (array_id)
    group by array_id
    having count(distinct row_id) >= 0.5 * max(row_count) and count(distinct line) >= 0.6 * count(distinct content)
),

bonuses as (
    select row_id, line, leaf, max(closeness * (0.2 * least(heading,
        1) + 0.3 * (coalesce(steps.row_count, 1) - 1) / records.row_count)) as bonus
    from (select *, unnest(documents_steps(x0, x1)) as step
        from near semi join first_weights using (row_id, line) semi join tables
        using (array_id))
    left join steps using (array_id, field_id, step)
    inner join records using (row_id)
    group by all
)

select array_id, row_id, position, content, row_count, line, weight, weight + coalesce(bonus, 0) as merit
from first_weights
inner join records using (array_id, row_id)
semi join tables using (array_id)
left join (select row_id, line, sum(bonus) as bonus from bonuses group by all) using (row_id, line)
