-- The manual has a table that no extraction covers, or that the reader could not find.
-- severity: warn
-- on: ubx.subjects
-- into: qc_ubx.final_findings
select
    subject,
    format(
        'Page {} has a table for {} that {}', coalesce(pages[1], unread.page), subjects.message,
        case when unread.page is null then 'the extraction lacks' else 'the reader could not read' end
    ) as message,
    coalesce(pages[1], unread.page) as page
from ubx.subjects as subjects
left join (select table_id, pages from ubx.printed_tables) using (table_id)
left join ubx.unread_tables as unread using (subject)
where reading_id is null
