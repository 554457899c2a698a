-- One row per attempt that counts against its subject's limit: one made from today's inputs by today's extractors.
select
    attempts.domain,
    attempts.subject,
    attempts.action,
    attempts.extractor,
    attempts.attempt_id
from qc.rebased_attempts as attempts
semi join qc.domain_subjects using (domain, subject, basis)
semi join settings.extractors using (domain, extractor, extractor_version)
where attempts.partial is not true and attempts.action <> 'extract'
