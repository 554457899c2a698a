-- The reading that one statement uses, with its status before the checks across filings.
select readings.* replace (scales.scale as scale), grade, grade = 'failing' as has_unexplained_error, status, source_pages
from finance.readings as readings
inner join qc_finance.used_readings using (reading_id, subject)
inner join finance.subjects using (subject)
left join finance.reading_scales as scales using (reading_id)
