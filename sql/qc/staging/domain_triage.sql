-- One subject that needs an action or a person, as its domain sees it. Only a person can replace an unreadable file.
-- stored: never
select
    domain,
    subject,
    'unreadable_file' as diagnosis,
    'flag_review' as action,
    1.0::double as confidence,
    reason as details,
    false as reader_can_try,
    false as llm_can_try,
    false as needs_approval,
    false as is_routine  -- it mends nothing, and so is in no queue
from qc.unreadable_files
