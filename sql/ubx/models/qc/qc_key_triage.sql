-- One key that is wrong or missing. The reader can repair it only from a proven row.
-- into: qc.domain_triage
select
    subject,
    case
        when reading_id is null then 'missing_key'
        when verdict = 'invented' then 'invented_key'
        when verdict = 'refutes' then 'differs_from_page'
        else 'doubtful_key'
    end as diagnosis,
    sources.subject is not null as reader_can_try,
    if(reader_can_try, 'reextract', 'flag_review') as action,
    case when reader_can_try then 1.0 when verdict = 'invented' then 0.95 else 0.5 end as confidence,
    reason as details,
    false as llm_can_try
from ubx.key_subjects
left join (select reading_id, verdict from ubx.key_ties) using (reading_id)
left join ubx.key_repair_sources as sources using (subject)
where checked_status = 'flagged' or reading_id is null
