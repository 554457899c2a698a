-- One subject that needs a person, and has no decision that is waiting to be published. Those of one cause are
-- together, and causes that withhold a subject come first.
select domain, subject, diagnosis, action, details, status
from qc.triage
inner join (select subject, status from qc.subjects) using (subject)
where not autonomous and subject not in (select unnest($waiting::varchar[]))
order by bool_or(status = 'flagged') over (partition by domain, diagnosis) desc, domain, diagnosis, subject
