-- One tied cell, and why its page does not confirm it, if it does not. OCR vouches for itself only where a sum comes
-- out exactly.
select
    ties.reading_id, ties.row_number, ties.column_number, ties.page, ties.box, source_value,
    printed.measure, printed.scale as row_scale,
    case
        when not is_equal then 'It differs from the page'
        when source_doubt is not null then 'The page was not read with certainty here: ' || source_doubt
        when printed.scale_doubt is not null then 'Its scale is not settled: ' || printed.scale_doubt
        when ties.value <> 0 and not (is_independent or is_sound_text or coalesce(is_in_exact_sum, false))
            then 'It was read by OCR, and no exact sum confirms it'
    end as doubt
from finance.cell_ties as ties
inner join (select reading_id, is_independent, is_sound_text from finance.reading_ties) using (reading_id)
inner join finance.table_rows as printed on source_id = printed.table_id and source_row = printed.row_number
left join finance.summed_cells as summed
    on source_id = summed.table_id and source_row = summed.row_number and source_column = summed.column_number
