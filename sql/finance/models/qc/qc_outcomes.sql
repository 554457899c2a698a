-- What came of one finance attempt, as sql/qc takes it. Evidence is used when the subject is tied to it or a misprint
-- is accepted on its word, and approved pages are used while they stand.
-- into: qc.domain_outcomes
select
    attempt_id,
    qc_attempt_outcome(
        coalesce(standing.basis, attempts.basis),
        inputs.basis,
        reading is null or failure is not null,
        attempt_id = reading_id or starts_with(source_id, attempt_id || '#')
        or reading.statement is null and reading.pages = listed_pages
        or reading.evidence is not null and origin = 'report' and status = 'accepted'
    ) as outcome
from raw.finance_attempts as attempts
left join (select attempt_id, basis from finance.current_attempts) as standing using (attempt_id)
left join finance.subject_inputs as inputs using (subject)
left join finance.in_use using (subject)
