-- One row per finding on a delivered message that an attempt has replaced.
select subject, check_name, severity, findings.message, expected, found, findings.page, source_path, box
from ubx.graded_readings
inner join ubx.reading_findings as findings using (reading_id)
inner join ubx.subject_tables using (subject)
left join ubx.manuals using (manual)
where is_best_delivered and not is_in_use
order by subject, box is null, severity, check_name, findings.page, box[2], findings.message
