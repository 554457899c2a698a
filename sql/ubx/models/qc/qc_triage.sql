-- One UBX subject that needs an action or a person. Only what a manual prints can be extracted again, and the reader
-- tries only where it has proven the table.
-- into: qc.domain_triage
with errors as (
    select reading_id, list(distinct check_name) as checks
    from ubx.reading_findings
    where severity = 'error' and explanation is null
    group by reading_id
),

diagnosed as (
    select
        subject,
        reason,
        case
            when reading_id is null then 'missing_table'
            when list_contains(checks, 'ubx_message_invented') then 'invented_message'
            when list_contains(checks, 'ubx_answer_missing') then 'failed_extraction'
            when list_contains(checks, 'ubx_page_differs') then 'differs_from_page'
            when list_contains(checks, 'ubx_refuted_elsewhere') then 'refuted_elsewhere'
            when list_contains(checks, 'ubx_twin_messages') then 'twin_messages'
            when checks = ['ubx_outlier'] then 'outlier'
            else 'broken_structure'
        end as diagnosis,
        source_path is not null and diagnosis <> 'invented_message' as has_pages,
        subject in (select subject from ubx.repair_sources) as reader_can_try,
        has_pages and subject in (select subject from ubx.subject_pages) as llm_can_try
    from ubx.subjects
    inner join ubx.manuals using (manual)
    left join errors using (reading_id)
    where checked_status = 'flagged' or reading_id is null
)

select
    subject,
    diagnosis,
    case when has_pages then 'reextract' else 'flag_review' end as action,
    case
        when reader_can_try then 1.0
        when has_pages or diagnosis = 'invented_message' then 0.95
        else 0.5
    end as confidence,
    reason as details,
    reader_can_try,
    llm_can_try
from diagnosed

union all

select subject, replace(check_name, 'ubx_', ''), 'flag_review', 0.5, message, false, false
from qc_ubx.findings
where check_name in ('ubx_manual_ambiguous', 'ubx_manual_unread', 'ubx_order_unknown')

union all

select subject, 'single_source', 'second_pass', 0.95, message, false, true
from qc_ubx.findings
where check_name = 'ubx_second_pass_due'
