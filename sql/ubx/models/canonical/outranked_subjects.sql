-- A subject that is not its manual's vote after repair, because the manual has a better one in that vote.
select reading_id
from ubx.subjects
where vote_id is not null
qualify row_number() over (
    partition by vote_id, manual
    order by is_on_page desc, status = 'flagged', is_waived, status = 'unverified', is_delivered desc, subject
) > 1
