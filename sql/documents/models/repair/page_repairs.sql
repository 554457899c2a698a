-- One change that the page calls for in a reading: `set` a value or `respell` its wrong letters, `insert` a row that
-- it lacks, or `remove` one that is not printed. The new value must be verified, unless it only `needs` to be printed
-- since a letter or a sign is all that changes.
with misspelt as (
    select reading_id, pointer, min(if(verdicts.cause = 'misspelt', verdicts.printed, spelt)) as text,
    any_value(causes.kind) = 'text' as is_words
    from documents.causes as causes
    inner join documents.verdicts as verdicts using (reading_id, pointer)
    inner join (select leaf, text_key from documents.leaves) using (leaf)
    inner join documents.text_matches as matches using (source, text_key)
    left join documents.page_values as places using (reading_id, pointer)
    where status = 'flagged' and not is_ocr and not is_printed and matches.edits = causes.edits and matches.gap > 0
        and hamming(spelt, text_key) = matches.edits and (places.printed is null or causes.kind = 'text'
            and places.line between first_line - 1 and last_line + 1)
    group by all
    having count(distinct spelt) = 1
),

signs as (
    select reading_id, pointer, {'kind': 'number', 'text': printed, 'key': null, 'number': -number, 'unit': null,
        'like': causes.value} as printed
    from documents.causes as causes
    inner join documents.verdicts as verdicts using (reading_id, pointer)
    where verdicts.cause = 'sign_differs'
),

invented as (
    select reading_id, record as pointer
    from documents.causes
    where cause = 'row_invented' and not is_ocr and unplaced_count = 1 and (is_doubled or unprinted_count >= 2)
    group by all
)

select reading_id, pointer, 'respell' as operation, text, if(is_words, 'consistent', 'verified') as needs from misspelt
union all by name
select reading_id, pointer, 'set' as operation, printed, 'consistent' as needs from signs
union all by name
select reading_id, pointer, 'set' as operation, printed
from documents.page_values
anti join misspelt using (reading_id, pointer)
anti join signs using (reading_id, pointer)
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
