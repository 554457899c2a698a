-- The subject's manual, and the pages of its table or of its key's rows.
select manuals.source_path as path, coalesce(tables.pages, listed.pages) as pages
from ubx.subjects as subjects
inner join ubx.manuals as manuals using (manual)
left join ubx.printed_tables as tables using (table_id)
left join ubx.subject_pages as listed on subjects.subject = listed.subject
where subjects.subject = $1 and manuals.source_path is not null

union all

select source_path, list(distinct page order by page) filter (page is not null)
from ubx.key_bases
left join ubx.key_rows using (subject)
where subject = $1 and source_path is not null
group by source_path
