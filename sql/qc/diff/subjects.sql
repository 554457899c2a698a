-- One subject of any domain.
select domain, subject, status from qc.subjects
