-- One statement that an LLM can be asked for, with what it is shown and what its answer must keep.
with texts as (
    select
        filing,
        list(page order by page) filter (origin = 'pdf' and text_layer = 'sound') as sound_pages,
        list({'page': page, 'path': path} order by page) filter (origin = 'markdown') as ocr_pages
    from finance.filing_pages
    group by filing
),

earlier as (
    select subject, content as previous, findings
    from finance.in_use
    inner join (
        select reading_id, list(message order by severity, row_number, message)[:20] as findings
        from finance.reading_findings
        group by reading_id
    ) using (reading_id)
)

select
    subject,
    subjects.statement,
    finance_statement_name(subjects.statement) as statement_name,
    subjects.scope,
    llm_pages.pages,
    coalesce(source_pages, []) as source_pages,
    subjects.pdf_path,
    coalesce(texts.sound_pages, []) as sound_pages,
    coalesce(texts.ocr_pages, []) as ocr_pages,
    is_source_proven,
    coalesce(kept.delivered.scale, sources.scale) as known_scale,
    kept.delivered,
    kept.schema_names,
    if(is_source_proven, coalesce(repairs.printed_figures, []), []) as printed_figures,
    previous,
    coalesce(findings, []) as findings
from finance.llm_pages
inner join finance.subjects using (subject)
inner join finance.kept_names as kept using (subject)
inner join texts using (filing)
left join finance.sources using (source_id)
left join finance.repair_orders as repairs using (subject)
left join earlier using (subject)
