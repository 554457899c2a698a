-- One change that the page calls for in a reading: `set` a value or `respell` its wrong letters, `insert` a row that
-- it lacks, or `remove` one that is not printed. The new value must be verified, unless it only `needs` to be printed
-- since a letter or a sign is all that changes.
with held as (
    select reading_id, first_token from documents.causes where support is not null
),

misspelt as (
    select reading_id, pointer,
        min(if(length(regexp_replace(verdicts.printed, '[^\pL\pN]', '', 'g')) = length(spelt)
            and verdicts.cause = 'misspelt', verdicts.printed, spelt)) as text,
    any_value(causes.kind = 'text' or causes.edits = 1 and causes.kind = 'code') as is_words
    from documents.causes as causes
    inner join documents.verdicts as verdicts using (reading_id, pointer)
    inner join (select leaf, text_key from documents.leaves) using (leaf)
    inner join documents.text_matches as matches using (source, text_key)
    left join documents.page_values as places using (reading_id, pointer)
    where status = 'flagged' and is_near_legible and not is_printed and matches.edits = causes.edits and matches.gap > 0
        and hamming(spelt, text_key) = matches.edits and (
            places.printed is null
            or causes.kind = 'text' and (places.line between first_line - 1 and last_line + 1
                or not regexp_matches(text_key, '\d'))
        )
        and (causes.kind <> 'code' or (reading_id, matches.first_token) not in (select reading_id, first_token from held))
    group by all
    having count(distinct spelt) = 1
),

signs as (
    select reading_id, pointer, {'kind': 'number', 'text': printed, 'key': null, 'number': -number, 'unit': null,
        'like': causes.value} as printed
    from documents.causes as causes
    inner join documents.verdicts as verdicts using (reading_id, pointer)
    -- An extraction that keeps no minus may give all amounts without one.
    where verdicts.cause = 'sign_differs' and (number < 0 or kept_count > 0 or sign in ('credit', 'debit'))
        and (support is not null or is_in_place or regexp_matches(printed, '\d[\d.,]\d'))
),

-- A figure that was misread goes back to what it was read from, unless its field's place clearly holds another.
slips as (
    select
        reading_id, pointer, if(is_telling and case
            when layout = 'grid' then merit >= 0.6
            when slips.slip = 'year' then merit >= 0.25
            else slips.slip <> 'point' or merit >= 0.25 or is_held or length(documents_digits(said)) >= 4
        end, 'consistent', 'verified') as needs,
        {'kind': causes.kind, 'text': text, 'key': said, 'number': try_cast(said as double) * sign(number), 'unit': null,
        'like': value}
            as printed
    from documents.causes as causes
    inner join documents.slips as slips using (leaf)
    inner join (select source, mention, text from documents.mentions) using (source, mention)
    semi join (from documents.verdicts where status = 'flagged') using (reading_id, pointer)
    anti join documents.worked_out using (leaf, mention)
    left join (select leaf, printed as in_place from documents.page_values) using (leaf)
    where is_sole and is_legible and (is_telling or merit >= 0.3) and rival_score < merit + 0.4
        and (in_place is null or is_telling and slips.slip = 'point' and layout = 'label')
),

-- What all the array's other records have alike.
constants as (
    select reading_id, pointer, others.value as text
    from (from documents.causes where layout = 'grid' and usual_kind = 'currency')
    inner join (
        select array_id, field_id, min(value) as value
        from documents.causes
        where cause = 'qualifier' and usual_kind = 'currency'
        group by all
        having count(distinct value) = 1
    ) as others using (array_id, field_id)
    semi join (from documents.verdicts where status = 'flagged') using (reading_id, pointer)
),

-- A record may be misread and not invented, if something peculiar to it is printed on a line that is free, nearly or in part.
misread as (
    select distinct row_id
    from (from documents.causes where cause = 'row_invented' and not is_doubled and layout = 'table') as causes
    inner join (
        select leaf, first_line as line from documents.scored_places
        union all
        select leaf, first_line from documents.leaves inner join documents.text_matches using (source, text_key) where edits > 0
        union all
        select leaf, line
        from (
            select leaf, source, unnest(regexp_extract_all(lower(strip_accents(value)), '\pL{5,}')) as key
            from documents.causes
            where cause = 'row_invented' and kind = 'text' and not is_printed
        )
        inner join documents.tokens using (source, key)
    ) using (leaf)
    anti join (from documents.printed_rows anti join (from documents.causes where cause = 'row_invented') using (row_id))
        using (array_id, line)
    inner join (select array_id, min(line) as top, max(line) as bottom from documents.printed_rows group by all) using (array_id)
    where line between top - 2 and bottom + 2 and if(kind = 'number', length(documents_digits(value)) >= 3, length(value) >= 8)
),

invented as (
    select distinct reading_id, record as pointer
    from documents.causes
    anti join misread using (row_id)
    where cause = 'row_invented' and not is_ocr and (layout = 'grid'
        or unplaced_count <= 1 and (is_doubled or unprinted_count >= 2))
)

select reading_id, pointer, 'respell' as operation, text, if(is_words, 'consistent', 'verified') as needs from misspelt
union all by name
select reading_id, pointer, 'set' as operation, printed, 'consistent' as needs from signs
union all by name
select *, 'set' as operation from slips anti join misspelt using (reading_id, pointer)
union all by name
select *, 'borrow' as operation from constants
union all by name
select reading_id, pointer, 'set' as operation, printed
from documents.page_values
anti join misspelt using (reading_id, pointer)
anti join signs using (reading_id, pointer)
anti join slips using (reading_id, pointer)
anti join constants using (reading_id, pointer)
anti join documents.worked_out using (leaf, mention)
where leaf is not null and printed is not null
union all by name
select reading_id, pointer, 'remove' as operation from invented
union all by name
select
    reading_id, pointer, 'insert' as operation, row_line, row_number,
    list({'pointer': within_row, 'printed': printed, 'is_kept': is_constant and mention is null} order by within_row) as cells
from documents.page_values
where leaf is null
group by reading_id, pointer, row_line, row_number
having bool_and(printed is not null or mention is null and (is_constant or not is_always_given))
