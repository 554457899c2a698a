-- One extraction file. Its folder gives its statement, and its name its filing and scope.
with files as (
    select 'pl' as kind, * from raw.finance_extractions_pl
    union all
    select 'bs', * from raw.finance_extractions_bs
    union all
    select 'cf', * from raw.finance_extractions_cf
),

named as (
    select
        finance_filing_in(parse_filename(path, true)) as filing,
        coalesce(
            nullif(regexp_extract(lower(parse_filename(path)), '_((un)?consolidated)', 1), ''),
            files.statement.scope,
            'consolidated'
        ) as scope,
        kind,
        path,
        text_hash as content_hash,
        saved_hashes,
        page_error,
        text,
        files.statement as content
    from files
    where record_number is not null
)

select finance_subject(filing, scope, kind) as subject, * rename (kind as statement)
from named
