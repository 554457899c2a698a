-- One page as one source gives it: the PDF's text, the user's OCR text, or an attempt's OCR.
with found as (
    select filing, origin, path, null as page, unnest(pages) as content
    from finance.source_files
    inner join raw.finance_pdfs using (path)
    where is_used
    union all
    select filing, origin, path, page, unnest(pages)
    from finance.source_files
    inner join raw.finance_ocr_pages using (path)
    where is_used
    union all
    select filing, 'evidence', pdf_path, null, unnest(reading.evidence.pages)
    from finance.current_attempts
    inner join finance.filings using (filing)
)

select distinct on (filing, 2, origin)
    filing,
    coalesce(found.page, content.number) as page,
    origin,
    path,
    content.text_layer,
    content.figures,
    content.titles
from found
order by filing, 2, origin, len(content.figures) desc, content.figures
