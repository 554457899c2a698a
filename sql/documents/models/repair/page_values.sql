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
        wanted.*, may_go_on and (one_line_columns.field_id is null) as is_cut, kind, text, unit, keys[1] as key, line,
        coalesce(nullif(value, 'null'), example) as "like",
        case when kind = 'number' then
            case when len(keys) = 1 or scaled_share = 0 then keys[1]::double when scaled_share = 1 then keys[2]::double end
            * case
                when sign = 'none' then plain_sign
                when sign in ('credit', 'debit') then nullif(list_contains(positive_signs,
                    sign)::int - list_contains(negative_signs, sign)::int, 0)
                else coalesce(marked_sign, if(sign = 'minus' and plain_sign = 1, -1, null))
            end
        end as number,
        case
            when (source, mention) in (select source, mention from scanned_once) then false
            -- A figure that is a thousand times off may be in a unit that the schema does not spell out.
            when kind = 'number' then number is not null
                and not coalesce(round(abs(log10(nullif(abs(number), 0) / nullif(abs(try_cast(value as double)), 0))),
                    6) in (3, 6, 9), false)
            when kind = 'date' then doubtful_keys = [] or not regexp_matches("like", '^"\d{4}-')
            when kind = 'text' then not is_cut
                and (array_id is not null or regexp_matches(text, '\pL') = regexp_matches(example, '\pL')) is not false
                and (example_count > 0 or value <> 'null'
                or not regexp_matches(text, '^\S*\d\S*$'))
                    and if(is_prose, example_count >= 3 and are_whole, are_whole is not false)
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
