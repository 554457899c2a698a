-- One figure of the reading in use, or of the extractor's. Rows that are tied to the same printed row are paired,
-- whatever their labels. A dash, a zero and an empty cell are the same.
with sides as (
    select subject, unnest(['before', 'after']) as side, unnest([reading_id, attempt_id]) as reading_id
    from extractor_attempts
    inner join finance.statements using (subject)
    where attempt_id is not null
)

select
    side,
    sides.subject,
    concat_ws('|', coalesce('#' || source_row, finance_label_letters(cells.label)), period_end, months) as key,
    row_number as position,
    concat_ws(', ', nullif(cells.label, ''), finance_period_text(period_end, months)) as item,
    finance_amount_text(amount, value) as value
from sides
inner join finance.reading_cells as cells using (reading_id)
left join finance.row_matches using (reading_id, row_number)
where cells.value <> 0
