-- One subject whose unit or scale is in doubt, in what was delivered or in the reading in use. It is never repaired.
-- What the reader made of unsound text is no claim about the unit, so OCR may still read those pages.
-- A person's correction takes the place of what was delivered.
with corrected as (
    select subject from qc_finance.graded_readings where is_in_use and is_corrected
),

findings as (
    select subject, check_name, message
    from finance.reading_findings
    inner join qc_finance.graded_readings using (reading_id)
    where (is_in_use or is_best_delivered and subject not in (select subject from corrected))
        and check_name in ('finance_unit_differs', 'finance_unit_doubtful')
        and explanation is null
        and not (origin = 'report' and subject in (select subject from finance.ocr_needs where not has_sound_text))

    union all

    select subject, check_name, message
    from finance.subject_findings
    where explanation is null and check_name in ('finance_scale_jump', 'finance_unit_unusual')
)

select subject, bool_or(check_name = 'finance_unit_differs') as has_caption, min(message) as message
from findings
group by subject
