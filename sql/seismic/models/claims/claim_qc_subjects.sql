-- One claim, as sql/qc takes it.
-- into: qc.domain_subjects
select
    subject,
    case
        when acceptance is not null then 'accepted'
        when failure is not null or verdict = 'FAIL' then 'flagged'
        when verdict = 'PASS' then 'verified'
        when agrees and withheld_reason is null then 'consistent'
        else 'unverified'
    end as status,
    coalesce(acceptance, if(status = 'consistent', proposals.message, concat_ws(' ', verdicts.message, proposals.message))) as reason,
    case when acceptance is not null then 'flagged' when agrees then 'unverified' else status end as delivered_status,
    basis,
    false as is_extractable
from seismic.verdicts as verdicts
inner join seismic.claims using (subject)
left join seismic.accepted_claims using (subject)
left join seismic.withheld_claims using (subject)
left join seismic.proposals as proposals using (subject)
