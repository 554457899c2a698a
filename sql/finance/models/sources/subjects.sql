-- One statement that was delivered, found on a page, or is expected: it is listed in a filing that has pages, or the
-- PDF may hold it on a page that could not be read.
with hiding_places as (
    select
        filing,
        bool_or(text_layer <> 'sound') as has_unread_page,
        flatten(list(titles)) as titles
    from finance.filing_pages
    where origin = 'pdf'
    group by filing
),

known as (
    select
        inputs.*,
        best.* exclude (subject) replace (coalesce(is_source_proven, false) as is_source_proven),
        pdf_path,
        source_id is not null
        or subject in (select subject from finance.extraction_files where subject is not null)
        or listed_pages is not null and (pdf_path is not null or has_ocr_pages) as is_known
    from finance.subject_inputs as inputs
    inner join finance.filings using (filing)
    left join finance.subject_sources as best using (subject)
)

select known.* exclude (is_known)
from known
left join hiding_places using (filing)
qualify
    is_known
    or pdf_path is not null and scope = 'consolidated' and not bool_or(is_known) over (partition by filing, statement)
    and (has_unread_page or list_contains(titles, statement) or not bool_or(is_known) over (partition by filing))
