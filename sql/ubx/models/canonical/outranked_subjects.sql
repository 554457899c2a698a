-- A subject that is not its manual's vote after repair, because the manual has a better one in that vote.
with crowded as (
    select vote_id, manual from ubx.subjects group by all having count(*) > 1
)

select reading_id
from ubx.subjects
semi join crowded using (vote_id, manual)
qualify row_number() over (
    partition by vote_id, manual
    order by is_on_page desc, status = 'flagged', is_waived, status = 'unverified', is_delivered desc, subject
) > 1
