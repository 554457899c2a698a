-- One row per subject that the first model has not yet read afresh with today's prompts: the work of `run --reextract`.
with wanted as (
    select domain, subject, 'extract' as action, extractor, extractor_version, basis, 1 as attempt_number
    from qc.domain_subjects
    inner join settings.extractors using (domain)
    where is_extractable and extractors.position = 1
)

select wanted.*
from wanted
anti join (select * from qc.rebased_attempts where partial is not true) as made
    using (domain, subject, action, extractor, extractor_version, basis)
