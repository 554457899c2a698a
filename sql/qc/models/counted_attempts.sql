-- One row per attempt that counts against its subject's limit: one made from today's inputs by today's extractors.
select domain, subject, action, extractor, attempt_id
from qc.domain_attempts
semi join settings.extractors using (domain, extractor, extractor_version)
where is_same_task and partial is not true and action <> 'extract'
