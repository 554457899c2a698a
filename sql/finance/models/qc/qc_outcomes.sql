-- What came of one finance attempt, as sql/qc takes it. Evidence is used when the subject is tied to it or a misprint
-- is accepted on its word, and approved pages are used while they stand.
-- into: qc.domain_outcomes
select
    attempt_id,
    case
        when attempts.basis is distinct from inputs.basis then 'lapsed'
        when reading is null or failure is not null then 'failed'
        when attempt_id = reading_id or starts_with(source_id, attempt_id || '#') then 'used'
        when reading.statement is null and reading.pages = listed_pages then 'used'
        when reading.evidence is not null and origin = 'report' and status = 'accepted' then 'used'
        else 'not_used'
    end as outcome
from raw.finance_attempts as attempts
left join finance.subject_inputs as inputs using (subject)
left join finance.in_use using (subject)
