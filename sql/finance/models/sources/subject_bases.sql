-- One of the six statements that a filing may have, with the pages that the user lists and a hash of what its inputs
-- say. The manifest's pages follow that hash, as in `…@[3, 4]`, where they are not the ones that the extraction cites.
with manifest as (
    select
        finance_subject(finance_filing(ticker, period_key), scope, statement) as subject,
        first(pages order by path desc, record_number) as pages
    from raw.finance_manifest
    where len(pages) > 0
    group by all
),

delivered as (
    select
        subject,
        arg_min(content.pages, path) filter (len(content.pages) > 0) as pages,
        string_agg(distinct content_hash, ' ' order by content_hash) as content_hashes,
        string_agg(distinct content_hash, ' ' order by content_hash) filter (is_named_markdown) as markdown_hashes,
        string_agg(distinct content_hash, ' ' order by content_hash) filter (is_named_markdown and content.is_plain is not true)
            as formula_hashes
    from finance.extraction_files
    group by subject
),

possible as (
    select finance_subject(filing, scope, statement) as subject, ticker, filing, scope, statement, sources_hash
    from finance.filings
    cross join (values ('consolidated'), ('unconsolidated')) as scopes(scope)
    cross join (values ('pl'), ('bs'), ('cf')) as kinds(statement)
)

select
    possible.* exclude (sources_hash),
    coalesce(manifest.pages, delivered.pages) as given_pages,
    delivered.pages as cited_pages,
    md5(concat('text|', sources_hash, '|', content_hashes)) as files_hash,
    -- The ledger may have records that were made before the other extractions could be read.
    [md5(concat('text|', sources_hash, '|', hashes)) for hashes in [markdown_hashes, formula_hashes]] as narrower_hashes,
    concat(files_hash, '@' || nullif(manifest.pages, finance_page_set(delivered.pages))::varchar) as basis
from possible
left join manifest using (subject)
left join delivered using (subject)
