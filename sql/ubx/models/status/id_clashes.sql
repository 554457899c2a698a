-- A manual's id that different PDFs claim. None of them is used.
select
    'ubx/' || manual as subject,
    format(
        'Different PDFs have the name {}: {}. Remove or rename all but one', manual, string_agg(
            path, ', ' order by path
        )
    ) as message,
    min(path) as path,
    md5(string_agg(content_hash, ' ' order by content_hash)) as basis
from ubx.manual_files
group by manual
having count(distinct content_hash) > 1
