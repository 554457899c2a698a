-- One UBX subject, as sql/qc takes it.
-- into: qc.domain_subjects
-- stored: never
select subject, status, reason, delivered_status, basis, pages is not null as is_extractable
from ubx.subjects
left join ubx.subject_pages using (subject)
union all
select subject, 'flagged', message, 'flagged', basis, false from ubx.id_clashes
union all
select subject, 'flagged', message, 'flagged', basis, false from ubx.unread_manuals
