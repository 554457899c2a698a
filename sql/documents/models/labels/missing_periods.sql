-- One figure that an array of periods lacks: it is in the row of two or more of the array's records, in the column
-- of a period that nearly all of the reading's other such rows have.
with placed as (
    select reading_id, array_id, about, dated, source, line, period
    from documents.grid_cells
    inner join (select leaf, first_token, source, mention, row_id from documents.scored_places) using (leaf, first_token)
    inner join documents.grid_records using (row_id)
    inner join documents.mentions using (source, mention)
    where is_in_place and period <> '' and dated is not null
),

rows as (
    select reading_id, array_id, about, source, line
    from placed
    group by all
    having count(distinct period) >= 2
),

columns as (
    select reading_id, period, mode(dated order by dated) as dated from placed group by all
),

cells as (
    select
        reading_id, array_id, about, line, period, any_value(page) as page, any_value([x0, y0, x1, y1]) as box,
        any_value(concat_ws(' ', label, text)) as printed, bool_or(given.array_id is not null) as is_given
    from rows
    inner join documents.mentions using (source, line)
    inner join columns using (reading_id, period)
    left join (
        select array_id, about, period from placed
        union
        select array_id, about, period from documents.grid_records inner join columns using (reading_id, dated)
    ) as given using (array_id, about, period)
    where kind = 'number' and not is_prose
    group by all
)

select array_id, line, page, box, printed
from cells
window same_column as (partition by reading_id, period)
qualify not is_given and count(*) over same_column >= 5 and avg(is_given::int) over same_column >= 0.8
    and count(*) filter (not is_given) over (partition by array_id, about, line) = 1
