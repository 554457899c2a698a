-- One document that is flagged, has no extraction, or lacks a value that another extractor has verified.
-- into: qc.domain_triage
with flagged as (
    select
        subject, any_value(reason) as details,
        replace(first(check_name order by position, check_name), 'documents_', '') as diagnosis
    from qc_documents.statuses
    inner join qc_documents.used_findings using (subject)
    where status = 'flagged' and severity = 'error' and explanation is null and starts_with(check_name, 'documents_')
    group by subject
),

needs as (
    select
        subject, diagnosis, details,
        subject in (select subject from documents.repair_orders) as reader_can_try,
        coalesce(findings <> [] and extractor <> 'person', false) as has_values_to_ask,
        data is null and has_schema and diagnosis is null and page_count is not null as can_be_extracted
    from documents.subjects
    left join flagged using (subject)
    left join (select subject, findings, data, page_count from documents.llm_briefs) using (subject)
    left join (select subject, extractor from qc_documents.used_readings) using (subject)
)

select
    subject,
    coalesce(diagnosis, if(can_be_extracted, 'no_extraction', 'other_extractor_verified')) as diagnosis,
    case when can_be_extracted then 'extract_document' when reader_can_try or has_values_to_ask then 'repair_values'
        else 'flag_review' end
        as action,
    1.0 as confidence,
    coalesce(details, if(can_be_extracted, 'It has no extraction.', null)) as details,
    reader_can_try,
    has_values_to_ask or can_be_extracted as llm_can_try,
    needs.diagnosis is null and not can_be_extracted as is_routine
from needs
where needs.diagnosis is not null or reader_can_try or can_be_extracted
