-- A reading that is not its manual's ballot, because the manual has a better one in that vote.
with voters as not materialized (
    select * from ubx.reading_votes where is_usable and origin <> 'attempt'
),

crowded as (
    select vote_id, manual from voters group by all having count(*) > 1
)

select reading_id
from voters
semi join crowded using (vote_id, manual)
inner join (select reading_id, subject, arrival from ubx.readings) using (reading_id)
qualify row_number() over (
    partition by vote_id, manual
    order by is_sound desc, coalesce(verdict = 'confirms', false) desc, coalesce(verdict = 'refutes', false), subject, arrival
) > 1
