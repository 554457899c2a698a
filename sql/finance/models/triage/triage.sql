-- One subject that has something wrong: its diagnosis, its action and the confidence that the evidence gives.
-- A source proven from OCR counts for less than one from a PDF's text, and an unproven one for less again.
-- An LLM is asked only where its answer can be checked, and could end better than the reading in use.
-- Each figure found on the listed pages speaks against moving them: at half, confidence is down to 0.9.
with weighed as (
    select
        *,
        action in ('reextract', 'fix_manifest') or cause = 'copied_bad_ocr' as copies_source,
        case
            when not copies_source then best_confidence
            when is_source_proven and has_sound_text then best_confidence
            when is_source_proven then least(best_confidence, 0.95)
            else least(best_confidence, 0.92)
        end as source_confidence,
        if(cause = 'other_pages', coalesce(source_match, 0), 0) as contrary_share
    from finance.triage_causes
    inner join finance.triage_rules using (cause)
)

select
    subject,
    cause,
    diagnosis,
    action,
    round(0.9 + (source_confidence - 0.9) * (1 - 2 * contrary_share), 3)::double as confidence,
    concat_ws(
        ' ',
        rtrim(coalesce(unit_doubt, if(cause = 'mixed_units', unit_warning, reason)), '.') || '.',
        case
            when action = 'fix_manifest'
                then format('It is listed on {} and printed on {}.', finance_pages(listed_pages), finance_pages(source_pages))
            when action = 'reextract' and is_source_proven
                then format('The table on {} is whole and adds up.', finance_pages(source_pages))
        end,
        if(is_failing and diagnosis <> 'unit_variation', format('Source match: {:.0f}%.', 100 * source_match::double), null),
        advice
    ) as details,
    if(copies_source, coalesce(is_source_proven, false), action = 'reocr') as reader_can_try,
    case
        when action = 'fix_manifest' then has_llm_figures is not null
        when action in ('reextract', 'reocr') then coalesce(has_llm_figures, false)
            and (status <> 'consistent' or is_source_proven)
        else false
    end as llm_can_try,
    action = 'fix_manifest' as needs_approval
from weighed
