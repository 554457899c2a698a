-- One cell that an error finding bears on. A finding that blames cells names a cell, a row or a column, or else means
-- all money. A failing sum only casts suspicion on its members: the page, or another sum, may clear them.
with errors as (
    select * from finance.reading_findings where severity = 'error'
)

select
    cells.reading_id,
    cells.row_number,
    cells.column_number,
    min(message) filter (blames_cells) as blame,
    min(message) filter (blames_cells is null and explanation is null) as suspicion,
    min(explanation) as explanation,
    bool_or(explanation is null) as has_open_error,
    bool_or(blames_cells is null and explanation is null and cells.row_number = errors.row_number) as is_failing_total,
    bool_or(check_name = 'finance_identity_fails' and explanation is null) as is_in_failing_identity
from errors
inner join finance.reading_cells as cells using (reading_id)
where
    coalesce(errors.column_number = cells.column_number, true)
    and case
        when blames_cells is null then list_contains(member_rows, cells.row_number)
        when errors.row_number is not null then blames_cells and errors.row_number = cells.row_number
        else blames_cells
            and (
                errors.column_number is not null or measure = 'money' or blames_all_measures
                or check_name = 'finance_scope_wrong'
            )
    end
group by all
