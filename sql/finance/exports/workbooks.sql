-- workbooks/{T}.xlsx: the standard items by year and by quarter, and each statement as printed. This is what each holds,
-- and ingest/finance/workbook.py lays it out.
with cells as (
    select subject, list(one order by row_number, column_number) as cells from finance.workbook_cells as one group by subject
),

statements as (
    select statements.ticker, list(struct_pack(
        subject, filing, scope, statement, status, reason, scale := scale::double,
        path := coalesce(pdf_path, source_path, path), pages := coalesce(pages, []), cells := coalesce(cells, [])
    ) order by filing_month desc, filing, scope) as statements
    from finance.statements as statements
    inner join (select filing, pdf_path from finance.filings) using (filing)
    left join (select filing, filing_month from finance.filing_months) using (filing)
    left join cells using (subject)
    group by all
),

items as (
    select ticker, list(one order by sheet desc, scope, month_number, item) as items
    from finance.workbook_items as one
    group by ticker
)

select
    format('workbooks/{}.xlsx', replace(export_path(ticker), '/', '_')) as path,
    to_json(struct_pack(
        ticker, statements, items := coalesce(items, []),
        definitions := (select list(struct_pack(item, title, statement, measure, definition) order by rowid) from finance.items where is_standard)
    )) as content
from statements
left join items using (ticker)
