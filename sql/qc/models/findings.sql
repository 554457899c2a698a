-- One row per finding on a reading in use. One with an explanation does not flag its subject. One that a person has
-- confirmed still does, but fails no check.
-- columns: domain varchar, subject varchar, check_name varchar, severity varchar, message varchar, expected varchar,
-- columns: found varchar, page bigint, explanation varchar, is_confirmed boolean, path varchar, line bigint,
-- columns: source_path varchar, box double[], is_custom boolean
select * exclude (follows_from_basis)
from qc.domain_findings
order by domain, subject, severity, check_name, page, message
