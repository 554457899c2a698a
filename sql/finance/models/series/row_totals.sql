-- One row per row and each total that it counts towards, itself included, with the sign that it has there.
with recursive parts as (
    select subject, row_number as total_row, unnest(terms) as term
    from finance.named_rows
),

reached (subject, row_number, total_row, sign) as (
    select subject, row_number::integer, row_number::integer, 1
    from finance.named_rows
    union
    select reached.subject, reached.row_number, parts.total_row::integer, (reached.sign * parts.term.sign)::integer
    from reached
    inner join parts on reached.subject = parts.subject and reached.total_row = parts.term.row_number
)

select subject, row_number, total_row, max(sign) as sign
from reached
group by all
