-- One row per name and column of a statement that is not flagged, with the weakest status of the cells behind it.
with cells as (
    select subject, column_number, canonical, unnest(row_numbers) as row_number
    from finance.figures
),

statuses as (
    select
        subject, column_number, cells.canonical,
        arg_max(figure_status, weakness(figure_status)) as cell_status,
        bool_or(coalesce(is_turned, false)) as is_turned
    from cells
    inner join finance.facts using (subject, column_number, row_number)
    left join (select reading_id, row_number, column_number, is_turned from finance.cell_ties)
        using (reading_id, row_number, column_number)
    where facts.value is not null
    group by all
)

select
    figures.*,
    is_turned,
    finance_weaker(statements.status, cell_status) as status
from finance.figures
inner join statuses using (subject, column_number, canonical)
inner join finance.statements as statements using (subject)
where 'flagged' not in (statements.status, cell_status)
