-- One row per input file that cannot be read, which only a person can replace.
-- into: qc.domain_triage
select
    domain,
    subject,
    'unreadable_file' as diagnosis,
    'flag_review' as action,
    1.0::double as confidence,
    reason as details,
    false as reader_can_try,
    false as model_can_try,
    false as needs_approval,
    false as is_routine
from qc.file_subjects
