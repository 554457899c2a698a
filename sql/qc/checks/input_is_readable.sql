-- An input file cannot be read, or a path in the settings is not there, so nothing in it was checked.
-- severity: error
-- on: qc.input_files
-- into: qc.domain_findings
select
    domain,
    subject,
    reason || if(regexp_matches(reason, '(tieout\.toml|tries it again)\.$'), '', ' Replace or remove the file.') as message,
    path,
    null::bigint as line,
    null::varchar as source_path,
    null::double[] as box,
    null::boolean as follows_from_basis,
    null::varchar as explanation
from qc.file_subjects
inner join (
    select file_subject(path) as subject, min(path) as path from qc.input_files where error is not null group by all
) using (subject)
