-- One page, with the figures that an LLM's answer may have: those of the PDF's text where that is sound, else those
-- that any OCR found.
with texts as (
    select filing, page, figures, titles, origin = 'pdf' and text_layer = 'sound' as is_sound
    from finance.filing_pages
    where origin <> 'pdf' or text_layer <> 'garbled'
    qualify is_sound or not bool_or(is_sound) over (partition by filing, page)
)

select
    filing,
    page,
    bool_or(is_sound) as is_sound,
    list_sort(list_distinct(flatten(list(figures)))) as figures,
    list_sort(list_distinct(flatten(list(titles)))) as titles
from texts
group by filing, page
