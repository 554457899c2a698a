-- One page of OCR text. Its folder gives its filing, and its name the page.
select
    finance_refiled(finance_filing_in(parse_path(path)[-2]), ticker) as filing,
    try_cast(regexp_extract(parse_filename(path, true), '(\d+)$', 1) as integer) as page,
    path,
    text_hash as content_hash,
    saved_hashes
from raw.finance_ocr_pages
left join finance.given_companies using (path)
where record_number is not null
