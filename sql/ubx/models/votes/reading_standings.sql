-- One usable reading, and what speaks for it beyond its own page.
-- stored: never
select *
from ubx.reading_votes
inner join ubx.layout_standings using (vote_id, message_key, layout_id)
where is_usable
