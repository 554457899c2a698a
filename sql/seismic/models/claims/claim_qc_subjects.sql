-- One claim, as sql/qc takes it.
-- into: qc.domain_subjects
select
    subject,
    case
        when failure is not null or verdict = 'FAIL' then 'flagged'
        when verdict = 'PASS' then 'verified'
        else 'unverified'
    end as status,
    message as reason,
    status as delivered_status,
    basis,
    false as is_extractable
from seismic.verdicts
inner join seismic.claims using (subject)
