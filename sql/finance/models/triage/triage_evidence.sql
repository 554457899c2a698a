-- One subject, with all that triage weighs.
with own_errors as (
    select reading_id, list(distinct check_name) as checks, list(distinct page) as error_pages
    from finance.reading_findings
    where severity = 'error' and explanation is null
    group by reading_id
),

series_findings as (
    select
        subject,
        min(message) filter (severity = 'error') as series_error,
        bool_or(check_name in ('finance_company_wrong', 'finance_period_misnamed')) as is_misplaced,
        min(message) filter (check_name = 'finance_units_mixed') as unit_warning
    from finance.subject_findings
    where explanation is null
    group by subject
)

select
    subjects.*,
    statements.checked_status as status,
    statements.reason,
    statements.is_waived or statements.is_excluded as is_decided,
    in_use.reading_id,
    in_use.origin,
    coalesce(in_use.has_unexplained_error, false) as has_own_error,
    coalesce(own_errors.checks, []) as checks,
    coalesce(own_errors.error_pages, []) as error_pages,
    series_findings.* exclude (subject),
    source_matches.source_match,
    source_matches.match_origin,
    coalesce(sources.has_failing_sum, false) as has_failing_sum,
    coalesce(sources.origin = 'pdf' and sources.is_sound_text, false) as has_sound_text,
    coalesce(reading_ties.agrees, false) as equals_source,
    llm_pages.has_figures as has_llm_figures,
    exists (from settings.extractors where domain = 'finance' and extractor <> 'reader') as has_llm
from finance.subjects
inner join finance.statements on subjects.subject = statements.subject
left join finance.sources on subjects.source_id = sources.source_id
left join finance.in_use on subjects.subject = in_use.subject
left join own_errors on in_use.reading_id = own_errors.reading_id
left join finance.source_matches on in_use.reading_id = source_matches.reading_id
left join finance.reading_ties on in_use.reading_id = reading_ties.reading_id
left join finance.llm_pages on subjects.subject = llm_pages.subject
left join series_findings on subjects.subject = series_findings.subject
