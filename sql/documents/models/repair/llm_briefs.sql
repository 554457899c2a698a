-- One document that an LLM could read, with its flagged values and the pages that matter to them: their own, those
-- where their fields are named best, and those of their objects' other values.
with flagged as (
    select subject, reading_id, pointer, field, cause, reason, position, page
    from documents.used_values
    where status = 'flagged' and check_name is not null
),

wanted_pages as (
    select subject, page, 1 as choice from flagged
    union all
    select subject, page, 2
    from (select subject, source, field_id from documents.leaves semi join (select reading_id, pointer from flagged)
        using (reading_id, pointer))
    inner join documents.scores using (source, field_id)
    inner join documents.mentions using (source, mention)
    where score >= 0.3
    qualify row_number() over (partition by source, field_id order by score desc, mention) <= 3
    union all
    select subject, page, 3
    from (select subject, reading_id, documents_pointer_and_parents(pointer)[-2] as parent, pointer as own, cause from flagged)
    inner join (select reading_id, pointer, page from documents.verdicts) using (reading_id)
    where starts_with(pointer, if(cause = 'row_missing', own, coalesce(parent, '')) || '/')
),

pages as (
    select subject, list(page order by choice, page) as pages
    from (select subject, page, min(choice) as choice from wanted_pages where page is not null group by all)
    group by subject
),

sources as (
    select source, count(*) as page_count, coalesce(list(page) filter (is_ocr), []) as scanned_pages
        from documents.pages group by source
)

select
    subject, collection, source_path, page_count, scanned_pages, data::varchar as data, coalesce(pages, []) as pages,
    coalesce(findings, []) as findings
from documents.subjects
inner join sources on hash(source_path) = source
left join (select subject, data from documents.records) using (subject)
left join pages using (subject)
left join (
    select subject, list({'pointer': pointer, 'cause': cause, 'reason': reason} order by position, pointer) as findings
        from flagged group by subject
) using (subject)
where problem is null and schema_problem is null and not is_disputed
