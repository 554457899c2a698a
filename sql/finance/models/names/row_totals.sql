-- One row of a reading or of its source, and each total that it counts towards, itself included, with the sign that it
-- has there. This is the statement's tree.
with recursive lines as (
    select table_id, row_number, terms
    from finance.table_rows
    semi join (select unnest([reading_id, source_id]) as table_id from finance.readings) using (table_id)
),

parts as (
    select table_id, row_number as total_row, unnest(terms) as term from lines
),

reached (table_id, row_number, total_row, sign) as (
    select table_id, row_number::integer, row_number::integer, 1
    from lines
    union
    select reached.table_id, reached.row_number, parts.total_row::integer, (reached.sign * parts.term.sign)::integer
    from reached
    inner join parts on reached.table_id = parts.table_id and reached.total_row = parts.term.row_number
)

select table_id, row_number, total_row, max(sign) as sign
from reached
group by all
