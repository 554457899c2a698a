-- An extraction gives a key name to another row than the page's reader does, and the two rows' figures differ.
-- severity: warn
-- on: finance.row_matches
-- into: finance.reading_findings
select
    reading_id,
    format(
        '{} is named {}, which on page {} looks like {}. Check the name.',
        finance_capitalised(finance_row_name(own.label)), own.key_name, printed.page, finance_row_name(printed.label)
    ) as message,
    printed.label as expected,
    own.label as found,
    printed.page,
    printed.box,
    own.row_number
from finance.reading_ties
inner join finance.table_rows as own on reading_id = own.table_id
inner join finance.table_rows as printed on source_id = printed.table_id and own.key_name = printed.key_name
where can_refute and agrees and finance_is_key_figure(own.key_name)
qualify count(*) over (partition by reading_id, own.key_name) = 1 and not list_has_all(printed.figures, own.figures)
