-- One difference between a reading and the proven table that it is held against, with the row's place on the page.
with differences as (
    select reading_id, table_id, verdict, page as first_page, unnest(differences, recursive := true)
    from ubx.page_ties
    where verdict <> 'unsure'
)

select
    reading_id,
    verdict,
    kind,
    format(
        '{} is {}, but on page {} it is {}', upper(what[1]) || what[2:], found, coalesce(page, first_page), expected
    ) as message,
    expected,
    found,
    coalesce(page, first_page) as page,
    box
from differences
left join ubx.printed_rows as printed on differences.table_id = printed.table_id and expected_row = printed.row_number
