-- One subject that an LLM can be asked for, with its pages: those listed, else those of its source, else the fullest
-- that have its title and are no other subject's. They, or its source's, must have figures to check an answer against.
with taken as (
    select filing, statement, unnest(source_pages) as page from finance.subjects
),

titled as (
    select filing, statement, list_sort(list(page order by len(figures) desc, page)[:3]) as pages
    from (select filing, page, figures, unnest(titles) as statement from finance.page_figures)
    anti join taken using (filing, statement, page)
    where len(figures) >= 6
    group by filing, statement
),

chosen as (
    select subject, filing, coalesce(listed_pages, source_pages, titled.pages) as pages, source_pages
    from finance.subjects
    left join titled using (filing, statement)
)

select subject, pages, bool_or(list_contains(pages, page)) as has_figures
from chosen
inner join finance.page_figures using (filing)
where len(figures) > 0 and list_contains(list_concat(pages, source_pages), page)
group by subject, pages
