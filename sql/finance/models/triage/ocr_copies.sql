-- One reading in use that copied figures from OCR text which the PDF's own sound text does not have.
with pages as (
    select in_use.reading_id, text.page, list_filter(text.figures, lambda x: not list_contains(pdf.figures, x)) as misread
    from finance.in_use
    inner join finance.filing_pages as text
        on in_use.filing = text.filing and list_contains(in_use.source_pages, text.page)
    inner join finance.filing_pages as pdf on text.filing = pdf.filing and text.page = pdf.page
    where in_use.has_unexplained_error and text.origin = 'markdown' and pdf.origin = 'pdf' and pdf.text_layer = 'sound'
)

select reading_id, min(pages.page) as page, count(*) as figure_count
from pages
inner join finance.cell_ties using (reading_id)
where not is_equal and list_contains(misread, abs(value))
group by reading_id
