-- One row per input file that cannot be read.
-- into: qc.domain_subjects
select
    min(domain) as domain,
    file_subject(path) as subject,
    'flagged' as status,
    format('{} cannot be read: {}.', min(path), rtrim(min(error), '.')) as reason,
    'flagged' as delivered_status,
    min(coalesce(text_hash, content_hash)) as basis,
    false as is_extractable
from qc.input_files
where error is not null
group by file_subject(path)
