-- UNIT_TYPE differs from the caption on the page.
-- severity: error
-- on: finance.reading_scales
-- into: finance.reading_findings
select
    reading_id,
    format(
        'The figures are given in {} but {} is in {}. Check the unit: it is never changed automatically.',
        finance_unit_name(scale), finance_pages(source_pages), finance_unit_name(caption_scale)
    ) as message,
    finance_unit_name(caption_scale) as expected,
    finance_unit_name(scale) as found,
    source_pages[1] as page,
    true as blames_cells
from finance.reading_scales
inner join finance.reading_ties using (reading_id)
where verdict = 'differs'
