-- One UBX subject, as sql/qc takes it.
-- into: qc.domain_subjects
select subject, status, reason, delivered_status, basis from ubx.subjects
union all
select subject, 'flagged', message, 'flagged', basis from ubx.id_clashes
