-- One figure or dash of a table, with the sign of tieout's convention. A dash is exact; a figure is rounded.
with cells as (
    select table_id, row_number, sign, doubt as row_doubt, page as row_page, unnest(cells) as cell
    from finance.table_rows
)

select
    table_id,
    row_number,
    cell.column_number,
    cell.text,
    if(sign < 0, -cell.value, cell.value) as value,
    cell.decimals,
    if(cell.value is null, 0, finance_half_unit(cell.decimals)) as half_unit,
    coalesce(cell.page, row_page) as page,
    cell.box,
    coalesce(cell.doubt, row_doubt) as doubt
from cells
