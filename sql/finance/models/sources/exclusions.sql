-- One statement that a person excluded. It is withheld, and has no say in any other.
select subject, arg_max(decisions.reason, decision_id) as exclusion
from qc.standing_decisions as decisions
semi join finance.subject_bases using (subject, basis)
where ruling = 'exclude'
group by subject
