-- One reading that has the figures of the user's OCR text in the same order, but beside other labels. OCR often slips
-- labels by a row and a model often puts them back, so the page cannot say which of the two is right.
with sequences as (
    select table_id, flatten(list(figures order by row_number)) as figures
    from finance.table_rows
    group by table_id
)

select reading_id, true as has_slipped_labels
from finance.readings
inner join finance.sources as sources using (source_id)
inner join sequences as own on reading_id = own.table_id
inner join sequences as printed on source_id = printed.table_id
semi join (
    select reading_id from finance.cell_ties
    group by reading_id, row_number
    having count(*) filter (abs(coalesce(value, 0)) <> abs(coalesce(source_value, 0))) > 1
) using (reading_id)
where sources.origin = 'markdown' and own.figures = printed.figures
    and reading_id not in (select reading_id from finance.column_matches where verdict <> 'same')
