-- The best source of one subject. A primary statement comes before a look-alike, then one on the listed pages, one
-- that proves itself, and the PDF's text before OCR. A statement that names no scope goes to the subject that lists it.
-- One on other pages is passed over if it is unproven OCR text, or if a listed page has the statement's title and many
-- figures but no table was read there.
with unread as (
    select subject
    from (select *, unnest(listed_pages) as page from finance.subject_inputs)
    inner join finance.filing_pages using (filing, page)
    where list_contains(titles, statement) and len(figures) >= 20
    except
    select subject
    from finance.subject_inputs
    inner join finance.sources using (filing, statement)
    where list_has_any(listed_pages, pages)
),

offered as (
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
left join unread using (subject)
where
    if(goes_by_list and claim_count = 1, is_listed, has_scope)
    and (is_listed or is_primary and unread.subject is null)
    and (is_listed or listed_pages is null or is_proven or origin <> 'markdown')
qualify row_number() over (
    partition by subject
    order by
        not is_primary, not is_listed, not is_proven, differs_from_pdf, not is_sound_text, not has_failing_sum,
        origin <> 'evidence', pages[1], figure_count desc, source_id
) = 1
