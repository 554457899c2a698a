-- One statement as one extraction, page or attempt gives it. Readings and sources are both among these.
with found as (
    select reading_id as table_id, filing, statement, 'delivered' as origin, path, content
    from finance.extraction_files
    where subject is not null and content is not null
    union all
    select path || '#' || place, filing, content.kind, 'pdf', path, content
    from finance.source_files
    inner join raw.finance_pdfs using (path)
    cross join unnest(statements) with ordinality as printed(content, place)
    where is_used
    union all
    select path || '#' || place, filing, content.kind, 'markdown', path, content
    from finance.ocr_statements
    union all
    select attempt_id || '#' || place, filing, content.kind, 'evidence', pdf_path, content
    from finance.current_attempts
    inner join finance.filings using (filing)
    cross join unnest(reading.evidence.statements) with ordinality as printed(content, place)
    union all
    select attempt_id, filing, subject[-2:], 'attempt', null, reading.statement
    from finance.current_attempts
    where reading.statement is not null
)

select *, origin = 'delivered' and not content.is_unnamed as has_given_names
from found
where statement is not null
