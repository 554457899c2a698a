-- One statement that triage sends to repair, with what the repair needs: the table to copy, what the user delivered,
-- their own names, and the pages for OCR. A sound table that does not add up is copied when OCR is to be its witness.
with printed as (
    select subject, list_distinct(flatten(list(figures))) as figures
    from finance.triage_causes as causes
    inner join finance.filing_pages as pages
        on causes.filing = pages.filing and causes.source_origin = pages.origin
    where list_contains(source_pages, page)
    group by subject
),

other_scope as (
    select subject, flatten(list(figures)) as figures
    from finance.triage_causes as causes
    inner join finance.sources as sources using (filing, statement)
    where sources.scope <> causes.scope and list_has_any(source_pages, sources.pages)
    group by subject
)

select
    causes.subject,
    causes.statement,
    causes.scope,
    case
        when is_source_proven or (cause = 'needs_witness' and is_on_listed_pages) then sources.content
    end as source,
    kept.delivered,
    coalesce(listed_pages, []) as listed_pages,
    list_filter(
        coalesce(printed.figures, []), lambda figure: not list_contains(coalesce(other_scope.figures, []), figure)
    ) as printed_figures,
    kept.schema_names,
    filings.pdf_path,
    filings.pdf_hash,
    coalesce(ocr_needs.ocr_pages, []) as ocr_pages,
    coalesce(ocr_needs.search_pages, []) as search_pages
from finance.triage_causes as causes
inner join finance.triage_rules using (cause)
inner join finance.filings on causes.filing = filings.filing
left join finance.sources on causes.source_id = sources.source_id
left join finance.ocr_needs on causes.subject = ocr_needs.subject
inner join finance.kept_names as kept on causes.subject = kept.subject
left join printed on causes.subject = printed.subject
left join other_scope on causes.subject = other_scope.subject
where action in ('reextract', 'reocr', 'fix_manifest')
