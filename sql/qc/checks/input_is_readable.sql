-- An input file cannot be read, so nothing in it was checked.
-- severity: error
-- on: qc.input_files
-- into: qc.domain_findings
select
    domain,
    subject,
    reason || ' Replace or remove the file.' as message,
    substr(subject, len('file:') + 1) as path,
    null::bigint as line,
    null::varchar as source_path,
    null::double[] as box,
    null::varchar as explanation
from qc.file_subjects
