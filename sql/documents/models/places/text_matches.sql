-- One run of tokens that spells a text value, or nearly does. `edits` is how many characters differ.
with wanted as (
    select distinct source, text_key from documents.leaves where text_key is not null
),

starts as (
    select
        source, text_key, page, token, mentions, gap_before, marks, line, x0, x1, y0,
        unnest([false, true]) as is_down_block,
        unnest([line_offset, block_offset]) as start
    from (select *, left(text_key, 1) as initial from wanted)
    inner join (select *, left(key, 1) as initial from documents.tokens) using (source, initial)
    where starts_with(text_key, key) or length(text_key) between 6 and 200 and gap_before = 2
),

compared as (
    select
        starts.*,
        substr(if(is_down_block, by_blocks, by_lines), start + 1, length(text_key)) as spelt,
        if(spelt = text_key, 0, if(length(text_key) > 200 or right(spelt, 2) <> right(text_key, 2) and left(spelt, 3) <> left(text_key, 3), 99, levenshtein(spelt, text_key))) as edits
    from starts
    inner join documents.pages using (source, page)
),

ends as (
    select
        source, page, token, mentions, gap_after, marks, line, x0, x1, y1,
        unnest([false, true]) as is_down_block,
        unnest([line_offset, block_offset]) + length(key) as stop
    from documents.tokens
    where key <> ''
)

select distinct on (source, text_key, first_token)
    compared.source, text_key, edits, if(edits > 0, spelt, null) as spelt, compared.page,
    if(compared.mentions = [] and length(text_key) < 40, ends.mentions, compared.mentions) as mentions,
    compared.token as first_token, ends.token as last_token,
    compared.line as first_line, ends.line as last_line,
    least(compared.x0, ends.x0) as x0, y0, greatest(compared.x1, ends.x1) as x1, y1,
    least(gap_before, gap_after) as gap,
    if(compared.line = ends.line, ends.marks - compared.marks, null) as marks,
    compared.is_down_block, start, stop
from compared
inner join ends
    on compared.source = ends.source and compared.page = ends.page and compared.is_down_block = ends.is_down_block
    and start + length(text_key) = stop
where edits = 0 or length(text_key) >= 6 and edits <= least(1 + length(text_key) // 12, 4) and not contains(spelt, '|')
    and list_sort(string_split(spelt, '')) <> list_sort(string_split(text_key, ''))
order by source, text_key, first_token, edits, ends.line
