-- One row per name and row that gives it a figure. An item's rows are those that the page settles, whatever they are
-- called. Any other name has its rows that are not part of a total of that name, each with its largest sum.
with items as (
    select named_rows.* replace (items.item as canonical), has_page
    from finance.named_rows
    inner join finance.reading_items as items using (reading_id, row_number)
    where is_settled
),

-- With no page, an extraction's own use of a name stands.
settled as (
    select * exclude (has_page)
    from items
    where has_page or not exists (
        select 1 from finance.named_rows where (subject, canonical) = (items.subject, items.canonical)
    )
),

totals as (
    select
        subject, tree.row_number, total_row, sign, canonical as total_name,
        count(*) over (partition by subject, total_row) as sum_size
    from finance.named_rows
    inner join finance.row_totals as tree on (reading_id, named_rows.row_number) = (table_id, total_row)
),

largest as (
    select subject, row_number, min({'rank': -sum_size, 'sum_row': total_row, 'sign': sign}) as sum
    from finance.named_rows
    anti join settled using (subject, canonical)
    inner join totals using (subject, row_number)
    where canonical is not null
    group by subject, row_number
    having not bool_or(total_name is not distinct from canonical and total_row != row_number)
),

placed as (
    select named_rows.*, sum.sum_row, -sum.rank as sum_size, sum.sign
    from finance.named_rows
    inner join largest using (subject, row_number)
    union all by name
    select *, 0 as sum_row, 0 as sum_size, 1 as sign from settled
)

-- The first part keeps its printed sign, and the others count as they do in the sum.
select * replace (sign * first(sign) over (partition by subject, canonical, sum_row, block order by row_number) as sign)
from placed
