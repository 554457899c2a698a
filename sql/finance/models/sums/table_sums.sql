-- One total in one column, recomputed. It holds when the rounding intervals of the total and of its parts meet.
-- A total that is left blank claims nothing, and one with an unreadable figure cannot be tested.
with terms as (
    select table_id, row_number, label, unnest(terms) as term
    from finance.table_rows
),

added as (
    select
        total.table_id,
        total.row_number,
        total.column_number,
        label,
        coalesce(total.value, 0) as stated,
        coalesce(sum(term.sign * part.value), 0) as computed,
        any_value(total.half_unit) + coalesce(sum(part.half_unit), 0) as allowance,
        list(term.row_number order by term.row_number) as part_rows,
        total.page,
        total.box
    from terms
    inner join finance.table_cells as total using (table_id, row_number)
    left join finance.table_cells as part
        on total.table_id = part.table_id and term.row_number = part.row_number
        and total.column_number = part.column_number
    where total.value is not null or total.doubt is null and total.text <> ''
    group by all
    having count(*) filter (part.value is null and part.doubt is not null) = 0
)

select *, stated - computed as gap, abs(gap) <= allowance as holds
from added
