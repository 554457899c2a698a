-- One cell that takes part in a sum, as its total or as a part.
with members as (
    select table_id, column_number, unnest(list_append(part_rows, row_number)) as row_number, gap, holds
    from finance.table_sums
)

select
    table_id,
    row_number,
    column_number,
    bool_or(holds) as is_in_sound_sum,
    bool_or(gap = 0) as is_in_exact_sum,
    bool_or(not holds) as is_in_failing_sum
from members
group by all
