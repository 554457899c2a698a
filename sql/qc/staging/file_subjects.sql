-- One row per input file that cannot be read.
-- into: qc.domain_subjects
select
    min(domain) as domain,
    'file:' || path as subject,
    'flagged' as status,
    format('{} cannot be read: {}.', path, rtrim(min(error), '.')) as reason,
    'flagged' as delivered_status,
    min(content_hash) as basis,
    false as is_extractable
from qc.input_files
where error is not null
group by path
