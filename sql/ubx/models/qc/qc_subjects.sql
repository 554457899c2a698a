-- One message or key that a manual may have, or one PDF that cannot be used.
-- into: qc_ubx.subjects
-- stored: never
select subject, basis from ubx.subject_bases
union all
select subject, basis from ubx.key_bases
union all
select subject, basis from ubx.id_clashes
union all
select subject, basis from ubx.unread_manuals
