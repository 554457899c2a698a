-- A row has the name of a standard line item, and its page neither bears that out nor contradicts it. Or a plain
-- table's label is unlike the page's. Its cells are unverified.
-- severity: warn
-- on: finance.reading_names
-- into: finance.reading_findings
select
    reading_id,
    format('{}. {}.', finance_capitalised(finance_row_name(label)), name_doubt) as message,
    names.canonical as found,
    lines.page,
    names.row_number
from finance.reading_names as names
inner join finance.table_rows as lines on (reading_id, names.row_number) = (table_id, lines.row_number)
where name_doubt is not null
