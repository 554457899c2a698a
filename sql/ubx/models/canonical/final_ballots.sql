-- One manual's vote after repair: the best of the readings that it has in use.
-- stored: never
select
    vote_id, manual, subject, message, reading_id, layout_id, fingerprint, status, reason, basis, is_waived, is_on_page
from ubx.subjects
anti join ubx.outranked_subjects using (reading_id)
inner join ubx.layouts using (layout_id)
