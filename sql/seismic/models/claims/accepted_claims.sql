-- One claim all of whose errors a person accepted. Its verdict stays what the survey says.
select subject, min(rtrim(explanation, '.') || '. ' || message) as acceptance
from seismic.ruled_findings
where severity = 'error'
group by subject
having bool_and(explanation is not null)
