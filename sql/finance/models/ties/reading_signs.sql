-- One row of an extraction that may have its signs in another way than tieout, and the `sign` that turns it. It is read in
-- the way that fits most rows of its page: with costs negative, as printed, or with costs that have no sign. A row that
-- breaks with that way then differs from the page.
with lines as (
    select reading_id, source_id, statement, row_number, sign, is_cost
    from finance.readings
    inner join finance.table_rows on reading_id = table_id
    where not is_from_reader and (origin = 'delivered' or extractor = 'person') and source_id is not null
    qualify is_plain or bool_or(sign < 0) over (partition by reading_id)
),

placed as (
    select
        lines.reading_id, lines.row_number, source_id, source_row, lines.sign as own_sign,
        [1, coalesce(printed.sign, lines.sign), if(statement <> 'pl', 1, if(lines.is_cost, -1, lines.sign))] as signs
    from lines
    left join finance.row_matches using (reading_id, row_number)
    left join finance.table_rows as printed on (source_id, source_row) = (printed.table_id, printed.row_number)
),

ways as (
    select reading_id, way, count_if(own.value * own_sign * signs[way] = printed.value) as fit_count
    from placed
    inner join finance.column_matches using (reading_id)
    inner join finance.table_cells as own
        on (reading_id, placed.row_number, column_matches.column_number) = (own.table_id, own.row_number, own.column_number)
    inner join finance.table_cells as printed
        on (source_id, source_row, source_column) = (printed.table_id, printed.row_number, printed.column_number)
    cross join range(1, 4) as offered(way)
    group by reading_id, way
    qualify row_number() over (partition by reading_id order by fit_count desc, way) = 1
)

select reading_id, row_number, signs[way] as sign, signs[way] <> own_sign as differs_from_own
from placed
inner join ways using (reading_id)
semi join (from finance.readings semi join (from finance.sources where is_proven) using (source_id)) using (reading_id)
