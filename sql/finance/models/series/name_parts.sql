-- One row per named row that is not part of a total of the same name, with the largest sum that it belongs to.
with sizes as (
    select subject, total_row, count(*) as sum_size
    from finance.row_totals
    group by all
),

totals as (
    select row_totals.*, sum_size, named_rows.canonical as total_name
    from finance.row_totals
    inner join sizes using (subject, total_row)
    inner join finance.named_rows
        on row_totals.subject = named_rows.subject and row_totals.total_row = named_rows.row_number
),

largest as (
    select subject, row_number, min({'rank': -sum_size, 'sum_row': total_row, 'sign': sign}) as sum
    from finance.named_rows
    inner join totals using (subject, row_number)
    where canonical is not null
    group by subject, row_number
    having not bool_or(total_name is not distinct from canonical and total_row != row_number)
),

placed as (
    select named_rows.*, sum.sum_row, -sum.rank as sum_size, sum.sign
    from finance.named_rows
    inner join largest using (subject, row_number)
)

-- The first part keeps its printed sign, and the others count as they do in the sum.
select * replace (sign * first(sign) over (partition by subject, canonical, sum_row order by row_number) as sign)
from placed
