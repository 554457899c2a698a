-- One row per subject that the guardrails allow another attempt, with the extractor whose turn it is.
-- The reader goes first, and once, since it would read the same again. The LLMs then take turns.
with subject_totals as (
    select domain, subject, count(*) as attempt_count
    from qc.counted_attempts
    group by all
),

extractor_totals as (
    select domain, subject, action, extractor, count(*) as turn_count
    from qc.counted_attempts
    group by all
)

select
    domain,
    subject,
    action,
    extractor,
    extractors.extractor_version,
    subjects.basis,
    coalesce(attempt_count, 0) + 1 as attempt_number,
    coalesce(needs_approval, false) as needs_approval,
    coalesce(is_routine, false) as is_routine
from qc.open_triage as triage
inner join qc.listed_subjects as subjects using (domain, subject)
inner join settings.extractors using (domain)
left join subject_totals using (domain, subject)
left join extractor_totals using (domain, subject, action, extractor)
cross join settings.repair
where action <> 'flag_review'
    and confidence > repair.min_confidence
    and coalesce(attempt_count, 0) < repair.max_attempts
    and if(extractor = 'reader', reader_can_try and repair.use_reader and turn_count is null, llm_can_try)
qualify row_number() over (partition by domain, subject order by coalesce(turn_count, 0), extractors.position) = 1
