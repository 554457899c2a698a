-- One reading that has the figures of the user's OCR text in the same order, but beside other labels. OCR often slips
-- labels by a row and an LLM often puts them back, so the page cannot say which of the two is right.
select reading_id, true as has_slipped_labels
from finance.readings
inner join finance.sources as sources using (source_id)
inner join finance.table_figures as own on reading_id = own.table_id
semi join (
    select reading_id from finance.cell_ties
    group by reading_id, row_number
    having count(*) filter (abs(coalesce(value, 0)) <> abs(coalesce(source_value, 0))) > 1
) using (reading_id)
where sources.origin = 'markdown' and own.figures = sources.figures
    and reading_id not in (select reading_id from finance.column_matches where verdict <> 'same')
