-- One attempt whose evidence the statement is tied to, or on whose word a misprint is accepted, or whose pages or
-- company stand.
-- into: qc.evidence_attempts
select attempt_id, 'used' as outcome
from qc_finance.standing_attempts
inner join finance.subject_inputs using (subject)
left join finance.in_use using (subject)
where starts_with(source_id, attempt_id || '#')
    or reading.statement is null and reading.pages = listed_pages
    or reading.evidence is not null and origin = 'report' and status = 'accepted'
union
select attempt_id, 'used' from finance.given_companies
