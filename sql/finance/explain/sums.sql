-- One total or accounting identity of the reading in use, recomputed in printed units. Those that fail come first.
with tested as (
    select table_id, row_number, column_number, label as total, stated, computed, gap, holds
    from finance.table_sums
    union all by name
    select table_id, column_number, identity || ' (identity)' as total, stated, computed, gap, holds
    from finance.identities
)

select total, heading as period, stated, computed, gap, holds
from tested
inner join finance.table_columns using (table_id, column_number)
where table_id in (select reading_id from finance.statements where subject = $1)
order by holds, row_number, total, column_number
