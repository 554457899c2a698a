-- A reading that is not its manual's ballot, because the manual has a better one in that vote.
select reading_id
from ubx.reading_votes
inner join (select reading_id, subject, arrival from ubx.readings) using (reading_id)
where is_usable and origin <> 'attempt'
qualify row_number() over (
    partition by vote_id, manual
    order by is_sound desc, coalesce(verdict = 'confirms', false) desc, coalesce(verdict = 'refutes', false), subject, arrival
) > 1
