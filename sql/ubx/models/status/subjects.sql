-- One subject, the reading that it uses (none for a table that is still missing), and its status. One that `is_waived`
-- is trusted on a person's word alone: no page stands behind it, and it has no vote.
select
    subjects.*, reading_id, layout_id, vote_id, is_waived, checked_status, status, statuses.reason,
    is_trusted(status) and not is_waived as is_on_page
from ubx.subject_tables as subjects
inner join qc_ubx.statuses using (subject)
left join (select reading_id, layout_id, vote_id from ubx.qc_readings) using (reading_id)
