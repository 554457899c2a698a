-- One file that belongs to no filing, or one id that different files claim. Nothing in them is used.
with unnamed as (
    select
        path, content_hash, 'pdfs/TICKER/TICKER_Annual_2024.pdf' as example,
        if(ticker is null, 'no company was found in it', 'no period was found in it') as cause
    from finance.pdf_files
    where filing is null
    union all
    select path, content_hash, 'TICKER_Annual_2024/page_001.md', null
    from finance.ocr_files
    where filing is null or page is null
    union all
    select
        path, min(content_hash), 'extracted_pl/TICKER_annual_2024_consolidated' || regexp_extract(path, '\.\w+$'),
        if(count(statement) < count(*), 'a table in it is no known statement', 'no one report has its figures')
    from finance.extraction_files
    where subject is null
    group by path
)

select
    file_subject(path) as subject,
    format('Cannot tell which filing {} belongs to{}. Name it like {}.', path, coalesce(': ' || cause, ''), example) as message,
    path,
    content_hash as basis
from unnamed

union all

select
    concat('finance/', filing, '/page_' || page),
    format(
        'Different files claim to be {}{}: {}. Remove or rename all but one.',
        coalesce('page ' || page || ' of ', ''), filing, array_to_string(paths, ', ')
    ),
    path,
    md5(content_hash)
from finance.source_files
where not is_used
