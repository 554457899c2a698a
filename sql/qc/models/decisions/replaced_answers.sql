-- One exclusion, or ruling on pages, that was followed by another on the same subject.
-- into: qc.replaced_decisions
select decision_id, subject
from qc.standing_decisions
where ruling in ('exclude', 'approve_pages', 'refuse_pages')
qualify decision_id < max(decision_id) over (partition by subject, ruling = 'exclude')
