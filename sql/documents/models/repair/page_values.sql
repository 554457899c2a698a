-- One wanted place with what it prints, if that can be taken in only one way. A scan's value must be legible or
-- printed twice, since OCR misreads too, and text must be known to be whole. `like` is a value that shows how to spell it.
with scanned_once as (
    select source, min(mention) as mention
    from documents.mentions
    semi join documents.wanted_places using (source)
    group by source, kind, coalesce(keys[1], mention::varchar)
    having count(*) = 1 and not documents_is_legible(min(doubt))
),

-- Where a column's other texts stop at their line's end although more follows below, so does this one.
one_line_columns as (
    select array_id, field_id
    from documents.cells
    inner join documents.scored_places as places using (leaf, first_token)
    where is_in_place
    group by all
    having bool_and(first_line = last_line)
),

read as (
    select
        wanted.*, may_go_on and (one_line_columns.field_id is null) as is_cut, kind, text, unit, keys[1] as key, line, coalesce(nullif(value, 'null'), example) as "like",
        case when kind = 'number' then
            case when len(keys) = 1 or scaled_share = 0 then keys[1]::double when scaled_share = 1 then keys[2]::double end
            * if(sign = 'none', plain_sign, coalesce(marked_sign, if(sign = 'minus' and plain_sign = 1, -1, null)))
        end as number,
        case
            when (source, mention) in (select source, mention from scanned_once) then false
            when kind = 'number' then number is not null
            when kind = 'date' then doubtful_keys = [] or not regexp_matches("like", '^"\d{4}-')
            when kind = 'text' then not is_cut and (example_count > 0 or value <> 'null'
                or not regexp_matches(text, '^\S*\d\S*$')) and if(is_prose, example_count >= 3 and are_whole, are_whole is not false)
            when kind = 'code' then (wanted_kind = 'code' or example_count > 0) and are_whole is not false and not may_go_on
            else keys <> []
        end as is_readable
    from documents.wanted_places as wanted
    left join documents.mentions using (source, mention)
    left join one_line_columns using (array_id, field_id)
    inner join documents.spellings using (reading_id, field_id)
)

select
    reading_id, pointer, leaf, row_line, row_number, within_row, is_constant, is_always_given, line, mention,
    if(is_readable, {'kind': kind, 'text': text, 'key': key, 'number': number, 'unit': unit, 'like': "like"}, null) as printed
from read
