-- One message table of a manual, as its reading in use has it.
-- stored: never
-- columns: subject varchar, manual varchar, message varchar, variant varchar, class_id bigint, message_id bigint,
-- columns: version integer, fingerprint varchar, status varchar
select subject, subjects.manual, message, variant, class_id, message_id, variants.version, fingerprint, status
from ubx.subjects as subjects
left join ubx.layouts using (layout_id)
left join ubx.variants as variants using (vote_id)
order by subject
