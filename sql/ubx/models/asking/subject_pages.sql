-- One subject that an LLM can be asked about, and the pages that print it. A table that the reader did not find is
-- left to the delivered subjects of its name, if there are enough of them.
with delivered as (
    select subjects.subject, unread.subject as unread_subject, page_range, manual, printed_key
    from ubx.subject_tables as subjects
    inner join ubx.name_matches using (manual, message_key)
    inner join (select * rename (message_key as printed_key) from ubx.unread_tables) as unread
        using (manual, printed_key)
    where is_delivered and table_id is null
),

covered as (
    select unnest(list(unread_subject)) as subject
    from delivered
    group by manual, printed_key
    having count(distinct delivered.subject) >= count(distinct unread_subject)
),

located as (
    select subjects.subject, range(pages[1], pages[-1] + 1) as pages, definition.description as title
    from ubx.subject_tables as subjects
    inner join ubx.printed_tables using (table_id)
    union all
    select subject, list_sort(list_distinct(flatten(list(page_range)))), null from delivered group by subject
    union all
    select subject, page_range, title from ubx.unread_tables anti join covered using (subject)
)

select * from located where len(pages) > 0
