-- One manual's vote after repair: the best of the readings that it has in use.
select
    vote_id, subjects.manual, subject, subjects.message, reading_id, layout_id, fingerprint, status, reason, basis,
    is_waived, is_trusted(status) and not is_waived as is_on_page
from ubx.subjects as subjects
inner join ubx.reading_votes using (reading_id)
inner join ubx.layouts using (layout_id)
qualify row_number() over (
    partition by vote_id, subjects.manual
    order by is_on_page desc, status = 'flagged', is_waived, status = 'unverified', is_delivered desc, subject
) = 1
