-- One row per finding on a delivered reading that an attempt has replaced.
select subject, check_name, severity, message, expected, found, page, source_path, box
from qc_DOMAIN.graded_readings
inner join qc_DOMAIN.reading_findings using (reading_id)
where is_best_delivered and not is_in_use
order by subject, box is null, severity, position, check_name, page, box[2], message
