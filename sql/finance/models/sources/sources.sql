-- One statement that was read from a page. Where it names no scope it is consolidated, unless another of its kind
-- says that it is. OCR that has figures which the PDF's sound text lacks is not proven.
with found as (
    select table_id, filing, statement, origin, path, content, content.pages as pages
    from finance.tables
    where origin in ('pdf', 'markdown', 'evidence')
),

pdf_text as (
    select table_id, flatten(list(figures)) as figures
    from (select table_id, filing, unnest(pages) as page from found)
    left join (select * from finance.filing_pages where origin = 'pdf' and text_layer = 'sound') using (filing, page)
    group by table_id
    having count(figures) = count(*)
)

select
    table_id as source_id,
    filing,
    statement,
    content.scope as stated_scope,
    coalesce(content.scope, if(
        bool_or(content.scope = 'consolidated' and content.is_primary) over (partition by filing, statement, origin),
        'unconsolidated',
        'consolidated'
    )) as scope,
    origin,
    path,
    pages,
    origin = 'pdf' and pdf_text.figures is not null as is_sound_text,
    content.is_primary,
    content.scale,
    content.currency,
    origin = 'markdown' and coalesce(not list_has_all(pdf_text.figures, printed.figures), false) as differs_from_pdf,
    has_failing_sum,
    not differs_from_pdf and len(content.doubts) = 0 as is_legible,
    if(differs_from_pdf, 'its OCR text differs from the PDF', proofs.doubt) as doubt,
    not differs_from_pdf and proofs.doubt is null as is_proven,
    printed.figures,
    content
from found
inner join finance.table_proofs as proofs using (table_id)
inner join finance.table_figures as printed using (table_id)
left join pdf_text using (table_id)
