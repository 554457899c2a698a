-- One input file that cannot be read. It belongs to the first of the domains that wanted it.
select
    min(domain) as domain,
    file_subject(path) as subject,
    min(path) as path,
    format('{} cannot be read: {}.', min(path), rtrim(min(error), '.')) as reason,
    min(coalesce(text_hash, content_hash)) as basis
from qc.input_files
where error is not null
group by file_subject(path)
