-- One row per row of a statement in use, with the name that its figure is published under.
select subject, reading_id, statement, row_number, label, figure_name as canonical, item, block, ref, is_total, measure
from finance.in_use_cells
qualify row_number() over (partition by subject, row_number order by column_number) = 1
