-- One flagged document, which waits for a person.
-- into: qc.domain_triage
select
    subject, 'flag_review' as action, 1.0 as confidence, any_value(reason) as details,
    replace(first(check_name order by position, check_name), 'documents_', '') as diagnosis
from qc_documents.statuses
inner join qc_documents.used_findings using (subject)
where status = 'flagged' and severity = 'error' and explanation is null and starts_with(check_name, 'documents_')
group by subject
