-- One manual's vote on a key: its proven row, or else its best delivered or printed reading. Attempts have no vote.
select reading_id, subject, manual, name, encoding, unit_key, cells, verdict = 'confirms' as is_on_page
from ubx.key_readings
inner join ubx.key_ties using (reading_id)
where origin <> 'attempt' and (verdict = 'confirms' or is_usable and is_sound and not is_decided_by_page)
qualify row_number() over (partition by subject order by verdict <> 'confirms', origin <> 'printed', arrival) = 1
