-- An LLM gave a figure that is nowhere in the text of its pages. A total that is kept from the extraction has no page.
-- severity: error
-- on: finance.unproven_answers
-- into: finance.reading_findings
with printed as (
    select reading_id, flatten(list(figures)) as figures
    from finance.unproven_answers
    inner join finance.page_figures using (filing)
    where list_contains(pages, page)
    group by reading_id
)

select
    reading_id,
    format(
        'A model read {} under {} as {}, which is not in the text of {}.',
        finance_row_name(label), heading, cells.text, finance_pages(pages)
    ) as message,
    finance_figure(value) as found,
    cells.page,
    row_number,
    column_number,
    true as blames_cells
from finance.unproven_answers
inner join finance.table_cells as cells on reading_id = cells.table_id
inner join (select table_id, row_number, label, is_total from finance.table_rows) using (table_id, row_number)
inner join (select table_id, column_number, heading from finance.table_columns) using (table_id, column_number)
left join printed using (reading_id)
where value is not null and not (is_total and cells.page is null)
    and not list_contains(coalesce(printed.figures, []), abs(value))
