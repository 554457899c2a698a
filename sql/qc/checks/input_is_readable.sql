-- An input file cannot be read, or a path in the settings is not there, so nothing in it was checked.
-- severity: error
-- on: qc.input_files
-- into: qc.file_findings
select
    domain,
    subject,
    reason || if(regexp_matches(reason, '(tieout\.toml|tries it again)\.$'), '', ' Replace or remove the file.') as message,
    path
from qc.unreadable_files
