-- One manual's vote: its best reading before any repair.
-- stored: never
select vote_id, manual, reading_id, layout_id, fingerprint, is_sound
from ubx.reading_votes
anti join ubx.outranked_readings using (reading_id)
inner join ubx.layouts using (layout_id)
where is_usable and origin <> 'attempt'
