-- One row per name and column of a statement that is not flagged, with the weakest status of the cells behind it.
with cells as (
    select subject, column_number, canonical, unnest(row_numbers) as row_number
    from finance.figures
),

statuses as (
    select subject, column_number, cells.canonical, arg_max(status, finance_weakness(status)) as cell_status
    from cells
    inner join finance.facts using (subject, column_number, row_number)
    where value is not null
    group by all
)

select
    figures.*,
    if(finance_weakness(cell_status) > finance_weakness(statements.status), cell_status, statements.status) as status
from finance.figures
inner join statuses using (subject, column_number, canonical)
inner join finance.statements as statements using (subject)
where 'flagged' not in (statements.status, cell_status)
