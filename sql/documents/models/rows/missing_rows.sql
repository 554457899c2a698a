-- One printed row of a table that its array lacks: a line among the others, or next to them, with a cell in every
-- column that all of the records fill. A total is no row, and nor is a line beyond a total, or one that is the
-- place of another value. Where a column of the records adds up to a printed figure, none is missing. A line next to
-- a small table may be something else, so it seldom `is_certain`. From a line such as a tax or a balance outwards,
-- each `may_be_summary`.
with filled as (
    select
        *,
        count(*) over (partition by array_id) as column_count,
        count(*) filter (kind = 'text') over (partition by array_id) as text_count
    from documents.columns
    where is_column and row_count >= 0.9 * table_rows and row_count >= 2 and is_taken is not true
),

extents as (
    select
        array_id, min(line) as top, max(line) as bottom,
        coalesce(quantile_disc(line_below - line, 0.8), 1) as pitch
    from documents.printed_rows
    group by array_id
),

complete as (
    select array_id
    from (
        select array_id, source, field_id, printf('%.13g', round(abs(sum(number)), 4)) as key
        from documents.leaves
        semi join (from filled where kind = 'number') using (array_id, field_id)
        group by array_id, source, field_id
        having count(*) filter (number <> 0) >= 2
    )
    inner join extents using (array_id)
    inner join (select source, line, keys[1] as key from documents.mentions where kind = 'number') using (source, key)
    where length(documents_digits(key)) >= 4 or line between bottom + 1 and bottom + 2
),

held as (
    select reading_id, first_line as line
    from documents.scored_places as places
    inner join (select leaf, reading_id from documents.leaves) using (leaf)
    where kind = 'number' and not is_category
    qualify count(*) over (partition by leaf) = 1 or places.array_id is null and score >= 0.5
        and score = max(score) over (partition by leaf)
),

totals as (
    select distinct source, line from documents.mentions
        where kind = 'number' and not is_prose and regexp_matches(beside, '^(sub)?total')
),

summaries as (
    select distinct source, line
    from documents.mentions
    where kind = 'number' and not is_prose and regexp_full_match(
        beside, '((amount|averag|balance|cash|charge|current|due|end|gross|growth|mean|net|payment|previous|round|start|tax|tender) ?)+'
    ) and beside not in ('payment', 'charge')
),

cells as (
    select
        filled.source, array_id, field_id, column_count, text_count, table_rows, mentions.line - lines_down as line, page,
        x0, y0, x1, y1, text,
        mentions.kind,
        regexp_matches(concat_ws(' ', beside, lower(text)), '\b(total|subtotal|forward|carri)') as is_total, cells_in_line,
        mentions.line - lines_down between top and bottom as is_within,
        not is_within and exists (
            from summaries
            where summaries.source = filled.source
                and (summaries.line between bottom + 1 and mentions.line or summaries.line between mentions.line and top - 1)
        ) as may_be_summary
    from filled
    inner join extents using (array_id)
    anti join complete using (array_id)
    inner join documents.mentions as mentions on filled.source = mentions.source and filled.kind = mentions.kind
    where documents_is_in_column(step, left_side, x0, x1) and not is_prose and (not has_words or regexp_matches(text, '\pL'))
        and greatest(top - mentions.line + lines_down, mentions.line - lines_down - bottom) <= if(column_count > 3,
            2 * pitch + 2, pitch + 1)
        and not exists (
            from totals
            where totals.source = filled.source and (totals.line between bottom + 1 and mentions.line
                or totals.line between mentions.line and top - 1)
        )
)

select
    array_id, line, min(page) as page, [min(x0), min(y0), max(x1), max(y1)] as box,
    string_agg(text, ' ' order by x0) as printed,
    bool_or(may_be_summary) as may_be_summary,
    bool_or(is_within) or max(column_count) >= 3 or max(table_rows) >= 4 as is_certain
from cells
inner join (select distinct array_id, reading_id from documents.leaves) using (array_id)
anti join (
    select reading_id, line from documents.printed_rows inner join (select distinct array_id, reading_id from documents.leaves)
        using (array_id)
) using (reading_id, line)
anti join held using (reading_id, line)
semi join (
    select array_id from documents.printed_rows inner join (select distinct row_id, row_count from documents.row_lines)
        using (row_id)
    group by array_id
    having count(*) = max(row_count)
) using (array_id)
group by array_id, line
having max(column_count) >= 2 and (is_certain or max(table_rows) = 3)
    and (bool_or(is_within) or bool_or(regexp_matches(text, '\d')))
    and max(cells_in_line) >= 2 and not bool_or(is_total) and (
    least(count(distinct field_id), count(distinct x0)) >= max(column_count) - (max(column_count) >= 5 - bool_or(is_within)::int)::int
    and count(distinct field_id) filter (kind = 'text') = max(text_count)
    and (bool_or(is_within) or max(column_count) > 2 or bool_and(kind <> 'text' or regexp_matches(text, '\pL{3}'))
        and bool_or(kind <> 'text'))
    or count(distinct field_id) filter (kind <> 'text') >= greatest(4, max(column_count - text_count))
        and max(cells_in_line) > count(distinct x0) filter (kind <> 'text')
)
