-- One place that prints a record's value in that record's own printed row: on its line, or just `below` or `above` it
-- and short of the next row.
select
    places.*,
    line,
    case when line between first_line and last_line then 'on' when first_line > line then 'below' else 'above' end as level,
    if(level = 'on', 0, first_line - line) as lines_down
from documents.scored_places as places
inner join documents.printed_rows using (array_id, row_id)
where line between first_line and last_line
    or first_line between line and line + 5 and last_line < coalesce(line_below, last_line + 1)
    or last_line between line - 2 and line and first_line > coalesce(line_above, first_line - 1)
