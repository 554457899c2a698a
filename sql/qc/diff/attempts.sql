-- One subject that an LLM can read, with the extractor's attempt on its present inputs, if there is one. A fresh
-- reading goes before a repair, which was shown the errors, and then the latest counts.
with extractable as (
    select domain, subject from qc.domain_statuses semi join qc.extractable_subjects using (subject) where not is_excluded
),

chosen as (
    select subject, attempt_id, attempts.failure, outcome
    from qc.attempts as attempts
    where extractor = $name and outcome <> 'lapsed' and domain in (select domain from extractable)
    qualify row_number() over (partition by subject order by action = 'extract' desc, attempt_id desc) = 1
)

select domain, subject, subjects.status, attempt_id, failure, coalesce(outcome = 'used', false) as is_in_use
from qc.subjects as subjects
left join chosen using (subject)
where subject in (select subject from extractable) or attempt_id is not null
