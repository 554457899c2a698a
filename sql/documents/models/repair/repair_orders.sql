-- One change to make to a reading in use, at no cost. A value that another reading has verified goes before the page's,
-- since two readers then agree on it. What was tried and did not hold is not tried again, and a person's correction
-- is left as it is.
with used as (
    select subject, reading_id from qc_documents.used_readings where extractor <> 'person'
),

placed as (
    select subject, reading_id, pointer, value, line, row_id is null and field not like '%*%' as is_single
    from documents.leaves
    left join (select row_id, line from documents.printed_rows) using (row_id)
    semi join (select subject from documents.readings group by subject having count(*) > 1) using (subject)
),

borrowed as (
    select own.reading_id, own.pointer, 'borrow' as operation, min(other.value) as text
    from (from placed semi join used using (reading_id)) as own
    inner join (from placed semi join (from documents.verdicts where status = 'verified') using (reading_id, pointer)) as other
        on own.subject = other.subject and own.pointer = other.pointer and (own.is_single or own.line = other.line)
    where (own.reading_id, own.pointer) not in (select reading_id, pointer from documents.used_values where is_trusted(status))
    group by all
    having count(distinct other.value) = 1 and bool_and(other.value is distinct from own.value)
),

orders as (
    select subject, changes.*, md5(concat_ws(' ', pointer, operation, text, printed, cells)) as repair_id
    from (
        from borrowed
        union all by name
        from documents.page_repairs
        anti join borrowed using (reading_id, pointer)
        semi join (from documents.used_values where status = 'flagged') using (reading_id, pointer)
    ) as changes
    inner join used using (reading_id)
),

untried as (
    from orders anti join (from documents.changes where not holds) using (subject, repair_id)
)

select *
from untried
semi join (
    select subject from (select subject, list(repair_id order by repair_id) as ids from untried group by subject)
    anti join (select subject, list(repair_id order by repair_id) as ids from documents.changes group by subject, reading_id)
        using (subject, ids)
) using (subject)
