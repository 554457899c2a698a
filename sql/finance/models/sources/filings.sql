-- One filing that has a PDF, OCR text or an extraction.
with files as (
    select filing, origin, page, path, content_hash from finance.source_files where is_used
    union all by name
    select filing from finance.extraction_files where subject is not null
)

select
    filing,
    finance_ticker_of(filing) as ticker,
    if(finance_filing_year(filing) is null, 'Quarterly', 'Annual') as frequency,
    lower(filing[len(ticker) + 2:]) as period_key,
    min(path) filter (origin = 'pdf') as pdf_path,
    min(content_hash) filter (origin = 'pdf') as pdf_hash,
    count(*) filter (origin = 'markdown') > 0 as has_ocr_pages,
    md5(coalesce(string_agg(coalesce(page || ':', '') || content_hash, ' ' order by page, content_hash), '')) as sources_hash
from files
group by filing
