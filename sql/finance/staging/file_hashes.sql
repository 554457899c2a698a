-- One report, page of OCR text or extraction file that could be read, with the hash of what it says.
with files as (
    select path, content_hash, record_number from raw.finance_pdfs
    union all select path, text_hash, record_number from raw.finance_ocr_pages
    union all select path, text_hash, record_number from raw.finance_extractions
    union all select path, text_hash, record_number from raw.finance_extractions_pl
    union all select path, text_hash, record_number from raw.finance_extractions_bs
    union all select path, text_hash, record_number from raw.finance_extractions_cf
)

select distinct path, content_hash from files where record_number is not null
