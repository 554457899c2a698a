-- The reading that one subject uses, and its status with and without repair, before the checks across filings.
select
    readings.* replace (scales.scale as scale),
    used.grade,
    used.has_unexplained_error,
    used.has_explained_error,
    used.first_error,
    used.first_doubt,
    subject_status(
        used.grade, coalesce(delivered.grade = 'failing', false), used.has_unexplained_error, used.has_explained_error
    ) as status,
    case when delivered.reading_id is null then 'unverified' else subject_status(
        delivered.grade, false, delivered.has_unexplained_error, delivered.has_explained_error
    ) end as delivered_status,
    delivered.first_error as delivered_error,
    source_pages
from finance.readings as readings
inner join (select * from finance.graded_readings where is_in_use) as used using (reading_id, subject)
inner join finance.subjects using (subject)
left join finance.reading_scales as scales using (reading_id)
left join (select * from finance.graded_readings where is_best_delivered) as delivered using (subject)
