-- One reading, and the share of its figures that are anywhere on its listed pages. For triage only.
-- The user's OCR text is what an LLM was given, so it is searched before the PDF's.
with listed as (
    select reading_id, readings.filing, unnest(coalesce(listed_pages, source_pages)) as page
    from finance.readings as readings
    inner join finance.subjects using (subject)
),

texts as (
    select reading_id, origin, flatten(list(figures)) as figures
    from listed
    inner join finance.filing_pages using (filing, page)
    group by reading_id, origin
    qualify row_number() over (
        partition by reading_id order by count(*) desc, len(flatten(list(figures))) = 0, origin <> 'markdown', origin
    ) = 1
),

own as (
    select table_id as reading_id, list_distinct(figures) as figures from finance.table_figures
)

select
    reading_id,
    case when texts.figures is not null
        then coalesce(len(list_intersect(own.figures, texts.figures)) / nullif(len(own.figures), 0), 0)
    end as source_match,
    texts.origin as match_origin
from finance.readings
left join own using (reading_id)
left join texts using (reading_id)
