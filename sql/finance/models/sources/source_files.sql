-- One PDF or page of OCR text, under the id that it claims. Copies count once; where different files claim one id,
-- none is used.
with claims as (
    select filing, 'pdf' as origin, null as page, path, content_hash from finance.pdf_files
    union all
    select filing, 'markdown', page, path, content_hash from finance.ocr_files where page is not null
)

select
    filing,
    origin,
    page,
    min(path) as path,
    list(path order by path) as paths,
    string_agg(distinct content_hash, ' ' order by content_hash) as content_hash,
    count(distinct content_hash) = 1 as is_used
from claims
where filing is not null
group by filing, origin, page
