-- One run of tokens that spells a text value, or nearly spells one that is printed nowhere. `edits` is how many
-- characters differ. Exact runs are found by their first eight characters, so a long document costs no more per page.
with wanted as materialized (
    select source, text_key, bool_and(mentions.key is not null) as is_printed_otherwise
    from documents.leaves
    left join (select distinct source, unnest(keys) as key from documents.mentions) as mentions using (source, key)
    where text_key is not null
    group by source, text_key
),

starts as materialized (
    select * exclude (by_lines, by_blocks), substr(if(is_down_block, by_blocks, by_lines), start + 1, 8) as opening
    from (
        select
            source, page, token, key, mentions, gap_before, marks, line, x0, x1, y0,
            unnest([false, true]) as is_down_block, unnest([line_offset, block_offset]) as start
        from documents.tokens
        where key <> ''
    )
    inner join (select source, page, by_lines, by_blocks from documents.pages) using (source, page)
),

ends as materialized (
    select
        source, page, token, mentions, gap_after, marks, line, x0, x1, y1,
        unnest([false, true]) as is_down_block,
        unnest([line_offset, block_offset]) + length(key) as stop
    from documents.tokens
    where key <> ''
),

-- A start is tried only at the lengths that its document's texts have.
opened as materialized (
    select starts.* exclude (sizes, prefix), text_key
    from (
        select *, unnest([left(opening, size) for size in sizes if size between least(length(key), 8) and length(opening)])
            as prefix
        from starts
        inner join (select source, list(distinct least(length(text_key), 8)) as sizes from wanted group by source) using (source)
    ) as starts
    inner join (select *, left(text_key, 8) as prefix from wanted) using (source, prefix)
),

exact as materialized (
    select opened.*, text_key as spelt, 0 as edits
    from opened
    inner join (select source, page, by_lines, by_blocks from documents.pages) using (source, page)
    where substr(if(is_down_block, by_blocks, by_lines), start + 1, length(text_key)) = text_key
),

unprinted as (
    select source, text_key, left(text_key, 1) as initial
    from wanted
    anti join (
        select source, text_key
        from (select source, page, is_down_block, text_key, start + length(text_key) as stop from exact where gap_before > 0)
        semi join (from ends where gap_after > 0) using (source, page, is_down_block, stop)
    ) using (source, text_key)
    where length(text_key) between if(regexp_matches(text_key, '\D'), 6, 5) and 200 and not is_printed_otherwise
),

near as (
    select
        starts.*, text_key, substr(if(is_down_block, by_blocks, by_lines), start + 1, length(text_key)) as spelt,
        if(right(spelt, 2) <> right(text_key, 2) and left(spelt, 3) <> left(text_key, 3), 99, levenshtein(spelt, text_key))
            as edits
    from unprinted
    inner join (select *, left(key, 1) as initial from starts) as starts using (source, initial)
    inner join documents.pages using (source, page)
    where starts_with(text_key, key) or gap_before = 2
),

compared as (
    from exact
    union all by name
    from near
    where edits between 1 and least(1 + length(text_key) // 12, 4) and not contains(spelt, '|')
        and list_sort(string_split(spelt, '')) <> list_sort(string_split(text_key, ''))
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
order by source, text_key, first_token, edits, ends.line, compared.is_down_block
