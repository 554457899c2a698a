-- One subject in which the project's own checks found errors. It is withheld while it has a `custom_error`.
select
    subject,
    min(message) filter (explanation is null) as custom_error,
    min(explained(explanation, message)) filter (explanation is not null) as custom_acceptance
from qc_DOMAIN.custom_findings
where severity = 'error'
group by subject
