-- The best source of one subject. A primary statement comes before a look-alike, then one on the listed pages, one
-- that proves itself, and the PDF's text before OCR. A statement that names no scope goes to the subject that lists it.
with offered as (
    select
        subject,
        sources.* exclude (content, figures),
        sources.scope = inputs.scope as has_scope,
        coalesce(list_has_any(listed_pages, pages), false) as is_listed,
        listed_pages,
        len(figures) as figure_count,
        stated_scope is null and bool_or(is_listed) over (partition by source_id) as goes_by_list,
        count(*) filter (is_listed) over (partition by source_id) as claim_count
    from finance.subject_inputs as inputs
    inner join finance.sources as sources using (filing, statement)
)

select
    subject,
    source_id,
    origin as source_origin,
    path as source_path,
    pages as source_pages,
    is_proven as is_source_proven,
    listed_pages is null or list_has_all(listed_pages, pages) as is_on_listed_pages
from offered
where if(goes_by_list and claim_count = 1, is_listed, has_scope) and (is_primary or is_listed)
qualify row_number() over (
    partition by subject
    order by
        not is_primary, not is_listed, not is_proven, differs_from_pdf, not is_sound_text, not has_failing_sum,
        origin <> 'evidence', pages[1], figure_count desc, source_id
) = 1
