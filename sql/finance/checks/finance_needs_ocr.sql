-- A statement cannot be proven from the PDF's text, and OCR has not settled it.
-- severity: warn
-- on: finance.subjects
-- into: finance.subject_findings
with tried as (
    select subject, arg_max_null(failure, attempt_id) as failure
    from qc_finance.standing_attempts
    semi join (from settings.extractors where domain = 'finance') using (extractor, extractor_version)
    where action = 'reocr' and extractor = 'reader'
    group by subject
)

select
    subject,
    concat(
        case
            when has_sound_text then format('The table on {} needs a second reading', finance_pages(ocr_pages))
            when len(ocr_pages) > 0 then format('{} has no sound text on {}', pdf_path, finance_pages(ocr_pages))
            else format('{} has no sound text on {} of its pages', pdf_path, len(search_pages))
        end,
        case
            when tried.subject is null then '. `tieout run` uses OCR, which needs `pip install ''.[ocr]''` in tieout''s clone.'
            else ': ' || coalesce(failure, 'OCR read it, but could not prove the statement') || '.'
        end
    ) as message,
    ocr_pages[1] as page
from finance.ocr_needs
left join tried using (subject)
