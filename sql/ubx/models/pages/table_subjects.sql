-- One subject that stands for a table of its manual. A table that no delivered reading means is a subject of its own.
-- `table_id` is null where the reader did not find it.
with meant as (
    select comparisons.subject, table_id
    from ubx.table_comparisons as comparisons
    inner join ubx.printed_tables using (table_id)
    where origin = 'delivered'
    qualify row_number() over (partition by comparisons.subject order by closeness, arrival, table_number) = 1
),

claims as (
    select subject, table_id from meant
    union all
    select subject, table_id from ubx.printed_tables anti join meant using (table_id)
    union all
    select subject, null from ubx.unread_tables
)

select subject, min(table_id) as table_id from claims group by subject
