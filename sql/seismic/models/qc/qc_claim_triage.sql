-- One claim that needs a person, or that no rule understood and an LLM could read.
-- into: qc.domain_triage
select
    subject,
    case
        when is_broken then 'broken_line'
        when failure is not null then 'unusable_survey'
        when verdict = 'FAIL' then 'false_claim'
        when not agrees then 'claim_in_doubt'
        else 'claim_not_understood'
    end as diagnosis,
    if(diagnosis = 'claim_not_understood', 'reextract', 'flag_review') as action,
    1.0::double as confidence,
    concat_ws(' ', verdicts.message, proposals.message) as details,
    false as reader_can_try,
    action = 'reextract' and subject in (select subject from seismic.open_claims) as llm_can_try
from seismic.verdicts as verdicts
inner join seismic.claims using (subject)
anti join (from qc_seismic.statuses where is_waived) using (subject)
left join seismic.proposals as proposals using (subject)
where failure is not null or verdict = 'FAIL' or (not_understood is not null and agrees is not true)
