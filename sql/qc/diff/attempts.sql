-- One subject that an LLM can read, with the extractor's delivery or its attempt on the present inputs. A fresh
-- reading goes before a repair, which was shown the errors, and then the latest counts.
with extractable as (
    select domain, subject from qc.domain_statuses semi join qc.extractable_subjects using (subject) where not is_excluded
),

chosen as (
    select subject, attempt_id, failure, outcome
    from (
        select subject, attempt_id, failure, outcome, action = 'extract' as is_fresh
        from qc.attempts
        where extractor = $name and outcome <> 'lapsed' and domain in (select domain from extractable)
        union all
        select subject, first.reading_id, null, if(first.reading_id = used.reading_id, 'used', 'not_used'), true
        from qc.first_readings as first
        inner join qc.domain_statuses as used using (subject)
        where extractor = $name
    )
    qualify row_number() over (partition by subject order by is_fresh desc, attempt_id desc) = 1
)

select domain, subject, subjects.status, attempt_id, failure, coalesce(outcome = 'used', false) as is_in_use
from qc.subjects as subjects
left join chosen using (subject)
where subject in (select subject from extractable) or attempt_id is not null
