-- One odd number, which a nudge may mend. 77 needs a person's approval first.
-- into: qc.domain_triage
select
    subject, 'odd' as diagnosis, 'nudge' as action, 0.95 as confidence, 'It is odd.' as details,
    true as reader_can_try, true as llm_can_try, value = 77 as needs_approval
from toy.numbers
where value % 2 = 1
