-- One row per key figure of a statement in use that is not the one in the row which its proven page gives that name.
with printed as (
    select
        subject, column_matches.column_number, key_name as canonical, label, lines.page, half_unit,
        coalesce(value, 0) as value
    from finance.in_use
    semi join (select reading_id from finance.reading_ties where can_refute and agrees) using (reading_id)
    inner join finance.column_matches using (reading_id)
    inner join finance.table_rows as lines on source_id = lines.table_id
    inner join finance.table_cells as cells
        on source_id = cells.table_id and lines.row_number = cells.row_number and source_column = cells.column_number
    where finance_is_key_figure(key_name) and cells.doubt is null
    qualify count(*) over (partition by subject, column_matches.column_number, key_name) = 1
)

select
    subject, column_number, canonical, figures.label, figures.row_numbers,
    printed.label as printed_label,
    printed.page
from finance.figures
inner join printed using (subject, column_number, canonical)
-- Parts that share the name may miss their printed total by their rounding.
where abs(abs(figures.value) - abs(printed.value)) > half_unit * (2 * len(row_numbers) - 1)
