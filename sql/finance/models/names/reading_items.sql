-- One row of a reading that is an item, or is the best guess for one. The page decides, whatever the reading calls the
-- row. Where the page's own sums prove nothing, the reading's labels and formulas may settle what the page leaves open.
with judges as (
    select distinct reading_id, table_id, has_page, can_refute from finance.printed_rows
),

printed as (
    select judges.reading_id, item, matches.row_number, is_settled, reason, judges.has_page, 1 as preference
    from judges
    inner join finance.table_items as items using (table_id)
    left join finance.printed_rows as matches
        on judges.reading_id = matches.reading_id and items.row_number = matches.printed_row
    qualify bool_and(matches.row_number is not null) over (partition by judges.reading_id, item)
),

own as (
    select
        reading_id, item, row_number, is_settled and not can_refute as is_settled,
        if(is_settled and can_refute, format('Its name is in doubt: the page does not show it to be {}', item), reason)
            as reason,
        has_page, 2 as preference
    from judges
    inner join finance.table_items as items on reading_id = items.table_id
    where judges.table_id <> reading_id
)

select * exclude (preference)
from (select * from printed union all select * from own)
qualify rank() over (partition by reading_id, item order by not is_settled, preference) = 1
