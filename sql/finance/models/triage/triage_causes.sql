-- One subject that has something wrong, with the first cause that fits. The seed triage_rules says what each calls for.
with causes as (
    select
        evidence.*,
        has_own_error or reading_id is null as is_failing,
        unit_doubts.message as unit_doubt,
        ocr_copies.figure_count as copied_count,
        list_filter(source_pages, lambda page: not list_contains(listed_pages, page)) as unlisted_pages,
        case
            when is_decided then null
            when unit_doubts.has_caption then 'unit_differs'
            when unit_doubts.subject is not null then 'unit_doubtful'
            when is_misplaced or list_contains(checks, 'finance_misfiled') then 'misfiled'
            when status = 'accepted' then 'explained'
            when ocr_needs.has_sound_text and len(ocr_needs.ocr_pages) > 0 then 'needs_witness'
            when not ocr_needs.has_sound_text then 'needs_ocr'
            when is_failing and listed_pages is not null and len(unlisted_pages) = len(source_pages) then 'other_pages'
            when is_failing and listed_pages is not null and list_has_any(error_pages, unlisted_pages) then 'continues'
            when is_failing and is_source_proven and copied_count > 0 then 'copied_bad_ocr'
            when is_failing and is_source_proven and not equals_source then 'differs_from_source'
            when is_source_proven and list_contains(checks, 'finance_name_differs') then 'differs_from_source'
            -- Its figures are the page's, and only its own formulas or headings are at fault.
            when has_own_error and is_source_proven and origin = 'delivered'
                and list_has_all(['finance_sum_fails', 'finance_unreadable'], checks) then 'differs_from_source'
            when is_failing and source_id is null and origin is distinct from 'delivered' and has_llm
                and has_llm_figures then 'not_read'
            when is_failing and has_failing_sum and equals_source then 'source_does_not_add_up'
            when is_failing and match_origin <> 'pdf' and source_match between 0.5 and 0.9 then 'damaged_ocr_text'
            when is_failing and source_id is null and source_match < 0.5 then 'pages_not_found'
            when is_failing and equals_source then 'layout_not_understood'
            when is_failing and (source_id is not null or source_match is not null) then 'source_unproven'
            when has_own_error then 'no_source'
            when reading_id is null then 'pages_not_found'
            when series_error is not null and equals_source then 'filings_disagree'
            when series_error is not null then 'series_unsettled'
            when status = 'unverified' and source_id is not null and not is_source_proven then 'source_unproven'
            when unit_warning is not null then 'mixed_units'
        end as cause
    from finance.triage_evidence as evidence
    left join finance.unit_doubts using (subject)
    left join finance.ocr_needs using (subject)
    left join finance.ocr_copies using (reading_id)
)

select * from causes
where cause is not null
