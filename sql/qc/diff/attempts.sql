-- One subject that a model can read, with the extractor's attempt on its present inputs, if there is one. A fresh
-- reading goes before a repair, which was shown the errors, and then the latest counts.
with chosen as (
    select subject, attempt_id, attempts.failure, outcome
    from qc.attempts as attempts
    where extractor = $name and outcome <> 'lapsed' and domain in ('finance', 'ubx')
    qualify row_number() over (partition by subject order by action = 'extract' desc, attempt_id desc) = 1
)

select domain, subject, subjects.status, attempt_id, failure, coalesce(outcome = 'used', false) as is_in_use
from qc.subjects as subjects
inner join qc.domain_subjects using (domain, subject)
left join chosen using (subject)
where is_extractable or attempt_id is not null
