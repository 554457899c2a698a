-- One thing that was wrong with a delivered reading which an attempt has replaced.
select message, found as before, expected as after, page, box
from qc_DOMAIN.graded_readings
inner join qc_DOMAIN.reading_findings using (reading_id)
where subject = $subject and is_best_delivered and not is_in_use and severity = 'error'
order by position, page, box[2], message
