-- One version of a statement: an extraction file, an attempt, or, where nothing was delivered, the source itself.
with versions as (
    select
        reading_id, subject, 'delivered' as origin, null as extractor, reading_id as arrived, path, page_error, text
    from finance.extraction_files
    qualify row_number() over (partition by subject, content_hash order by reading_id) = 1
    union all by name
    select source_id as reading_id, subject, 'report' as origin, 'reader' as extractor, source_path as path
    from finance.subjects
    anti join finance.extraction_files using (subject)
    where source_id is not null
    union all by name
    select
        attempt_id as reading_id, subject, 'attempt' as origin, extractor, created_at::varchar as arrived,
        reading.is_from_reader
    from qc_finance.standing_attempts
    where reading.statement is not null
)

select
    reading_id,
    subject,
    ticker,
    subjects.filing,
    scope,
    subjects.statement,
    versions.origin,
    extractor,
    coalesce(is_from_reader, extractor = 'reader', false) as is_from_reader,
    row_number() over (partition by subject order by versions.origin = 'attempt', arrived, reading_id) as arrival,
    coalesce(versions.path, source_path) as path,
    versions.origin = 'delivered' and not coalesce(content.is_unnamed, false) as has_given_names,
    coalesce(content.is_plain, false) as is_plain,
    page_error,
    text,
    content.unit_text,
    content.scale,
    content.currency,
    content.pages,
    source_id,
    content
from versions
inner join finance.subjects as subjects using (subject)
left join finance.tables on reading_id = table_id
