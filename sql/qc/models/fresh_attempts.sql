-- One row per subject that the first LLM has not yet read afresh with today's prompts: the work of `run --reextract`.
-- stored: never
with wanted as (
    select domain, subject, 'extract' as action, extractor, extractor_version, basis, 1 as attempt_number
    from qc.domain_statuses
    semi join qc.extractable_subjects using (subject)
    inner join settings.extractors using (domain)
    where extractors.position = 1 and not is_excluded
)

select wanted.*
from wanted
anti join (from qc.domain_attempts where is_same_task and partial is not true)
    using (domain, subject, action, extractor, extractor_version)
