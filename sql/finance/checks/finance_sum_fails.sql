-- A total differs from the sum of its parts by more than rounding allows. It is the report's own error when the
-- reading equals the page and the page does not show the formula to be wrong: another one holds there, or the page
-- adds up with that row as a plain part. A sum that tieout found in a plain table gives way to a proven page.
-- severity: error
-- on: finance.table_sums
-- into: finance.reading_findings
with failing as (
    select
        ties.reading_id, ties.row_number, ties.column_number, ties.page, ties.box,
        coalesce(printed.holds, can_refute and lines.is_part and not lines.is_total) as holds_on_page
    from finance.cell_ties as ties
    inner join (select reading_id, can_refute from finance.reading_ties) using (reading_id)
    inner join finance.table_rows as lines on source_id = lines.table_id and source_row = lines.row_number
    left join finance.table_sums as printed
        on source_id = printed.table_id and source_row = printed.row_number and source_column = printed.column_number
)

select
    reading_id,
    format(
        '{} under {} is {} but its parts add up to {}, a gap of {}.',
        finance_capitalised(finance_row_name(label)), heading,
        finance_figure(stated), finance_figure(computed), finance_figure(gap)
    ) as message,
    finance_figure(computed) as expected,
    finance_figure(stated) as found,
    coalesce(failing.page, sums.page, pages[1]) as page,
    coalesce(failing.box, sums.box) as box,
    row_number,
    column_number,
    list_append(part_rows, row_number) as member_rows,
    case when is_source_error and not holds_on_page then format(
        'The report itself does not add up: page {} is out by {}.', failing.page, finance_figure(abs(gap))
    ) end as explanation
from finance.readings
inner join finance.table_sums as sums on reading_id = sums.table_id
inner join finance.table_columns using (table_id, column_number)
left join finance.reading_ties using (reading_id)
left join failing using (reading_id, row_number, column_number)
where not holds and (
    is_plain and failing.reading_id is not null and if(can_refute, holds_on_page or agrees, is_source_error and holds_on_page)
) is not true
