-- One subject with no proven source that OCR might give one. OCR is slow, so the pages are as few as will do.
-- ocr_pages: where the statement should be and the text is not sound, or where it does not add up and needs a witness.
-- search_pages: the filing's pages with no sound text, searched only if the statement is not on ocr_pages.
with unsound as (
    select filing, list(page order by page) as pages
    from finance.filing_pages
    where origin = 'pdf' and text_layer <> 'sound'
    group by filing
),

needs as (
    select
        subjects.subject,
        subjects.pdf_path,
        coalesce(sources.origin = 'pdf' and sources.is_sound_text, false) as has_sound_text,
        list_sort(
            case
                when not has_sound_text then list_intersect(
                    list_concat(subjects.listed_pages, subjects.source_pages), coalesce(unsound.pages, [])
                )
                when sources.has_failing_sum and in_use.has_unexplained_error then subjects.source_pages
                else list_intersect(coalesce(subjects.listed_pages, []), coalesce(unsound.pages, []))
            end
        ) as ocr_pages,
        if(has_sound_text, [], coalesce(unsound.pages, [])) as search_pages
    from finance.subjects
    left join finance.sources using (source_id)
    left join finance.in_use on subjects.subject = in_use.subject
    left join unsound on subjects.filing = unsound.filing
    where subjects.pdf_path is not null
        and subjects.is_source_proven is not true
        and (in_use.grade is distinct from 'verified')
        and (in_use.extractor <> 'reader' and in_use.grade = 'consistent') is not true
)

select subject, pdf_path, has_sound_text, ocr_pages, search_pages
from needs
where len(ocr_pages) + len(search_pages) > 0
