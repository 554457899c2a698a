-- A scale or a bit range differs from the page. The export takes the page's.
-- severity: warn
-- on: ubx.page_ties
-- into: ubx.page_findings
select
    reading_id,
    format('T{} is {}, but on page {} it is {}; the export takes the page''s', what[2:], found, printed.page, expected)
        as message,
    expected,
    found,
    printed.page,
    box
from ubx.page_ties
inner join ubx.readings using (reading_id)
inner join ubx.page_detail_differences using (layout_id, table_id)
inner join ubx.printed_rows as printed using (table_id, row_number)
where verdict in ('confirms', 'misprint')
