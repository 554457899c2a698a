-- One statement of an extraction file, with what its folder, its name and its titles say of it. Any may be null.
with files as (
    select 'pl' as folder_kind, * from raw.finance_extractions_pl
    union all
    select 'bs', * from raw.finance_extractions_bs
    union all
    select 'cf', * from raw.finance_extractions_cf
    union all
    select null, * from raw.finance_extractions
),

counted as (
    select *, count(*) over (partition by folder_kind, path) = 1 as is_only
    from files
    where record_number is not null
)

select
    if(is_only, path, path || '#' || record_number) as reading_id,
    finance_refiled(finance_filing_in(parse_filename(path, true)), given.ticker) as filing,
    coalesce(
        nullif(regexp_extract(lower(parse_filename(path)), '_((un)?consolidated)', 1), ''), counted.statement.scope
    ) as scope,
    coalesce(if(is_only, folder_kind, null), counted.statement.kind) as statement,
    path,
    -- A workbook's bytes change each time that it is saved.
    if(is_only and not ends_with(lower(path), '.xlsx'), text_hash, md5(trim(text, chr(10)))) as content_hash,
    saved_hashes,
    filing is not null and folder_kind is not null and regexp_matches(path, '(?i)\.(md|markdown)$') as is_named_markdown,
    page_error,
    text,
    counted.statement as content
from counted
left join finance.given_companies as given using (path)
