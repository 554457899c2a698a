-- One manual's vote: its best reading before any repair.
select vote_id, readings.manual, reading_id, layout_id, fingerprint, is_sound
from ubx.readings as readings
inner join ubx.reading_votes using (reading_id)
inner join ubx.layouts using (layout_id)
left join ubx.page_ties using (reading_id)
where is_usable and readings.origin <> 'attempt'
qualify row_number() over (
    partition by vote_id, readings.manual
    order by
        is_sound desc,
        coalesce(verdict = 'confirms', false) desc,
        coalesce(verdict = 'refutes', false),
        subject,
        arrival
) = 1
