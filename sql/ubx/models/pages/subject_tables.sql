-- One subject, and the printed table that it stands for, if any. A table that no delivered reading means is a subject
-- of its own, and `is_missing` if its manual has an extraction.
with meant as (
    select comparisons.subject, table_id
    from ubx.table_comparisons as comparisons
    inner join ubx.printed_tables using (table_id)
    where origin = 'delivered'
    qualify row_number() over (partition by comparisons.subject order by closeness, arrival, table_number) = 1
),

subjects as (
    select subject, table_id from ubx.subject_bases left join meant using (subject) where is_delivered
    union all
    select subject, table_id from ubx.printed_tables anti join meant using (table_id)
    union all
    select subject, null from ubx.unread_tables
)

select bases.*, table_id, has_extraction and not is_delivered as is_missing
from subjects
inner join ubx.subject_bases as bases using (subject)
inner join ubx.manuals using (manual)
qualify row_number() over (partition by subject order by table_id) = 1
