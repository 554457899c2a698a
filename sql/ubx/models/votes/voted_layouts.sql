-- One layout that some reading brings to a vote, under the name that it goes by.
select vote_id, message_key, layout_id, fingerprint
from (select distinct vote_id, message_key, layout_id from ubx.reading_votes)
inner join ubx.layouts using (layout_id)
