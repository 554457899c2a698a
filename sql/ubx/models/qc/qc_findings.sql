-- One finding on a UBX subject or on the reading that it uses, as sql/qc takes it.
-- into: qc.domain_findings
with findings as (
    select * exclude (reading_id) from ubx.used_findings
    union all by name
    select * from ubx.subject_findings
)

select
    findings.subject, check_name, severity, findings.message, expected, found, page,
    coalesce(findings.path, readings.path, source_path) as path, source_path, box, explanation
from findings
left join ubx.subjects as subjects using (subject)
left join ubx.readings as readings using (reading_id)
left join ubx.manuals as manuals on subjects.manual = manuals.manual
