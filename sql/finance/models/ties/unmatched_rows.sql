-- One row with figures that only the reading has, or only its source.
-- The reading's is `derived` if it has a formula, `elsewhere` if the pages print its figures outside the table that
-- was read, and else `invented`. The source's is `missing`, or `omitted` if it is no key figure and in no sum.
with page_figures as (
    select reading_id, flatten(list(figures)) as figures
    from (
        select reading_id, readings.filing, unnest(list_distinct(list_concat(listed_pages, source_pages))) as page
        from finance.readings as readings
        inner join finance.subjects using (subject)
    )
    inner join finance.filing_pages using (filing, page)
    group by reading_id
)

select
    reading_id,
    lines.row_number,
    label,
    case
        when is_total then 'derived'
        when list_has_all(page_figures.figures, lines.figures) and not list_has_all(sources.figures, lines.figures)
            then 'elsewhere'
        else 'invented'
    end as kind,
    lines.figures,
    sources.pages[1] as page,
    null::double[] as box
from finance.readings
inner join finance.sources as sources using (source_id)
inner join finance.table_rows as lines on reading_id = table_id
anti join finance.row_matches using (reading_id, row_number)
left join page_figures using (reading_id)
where len(lines.figures) > 0

union all

select
    reading_id, null, label, if(is_in_sum and not is_memo or key_name = 'eps', 'missing', 'omitted'), figures, page, box
from finance.readings
inner join (select *, row_number as source_row from finance.table_rows) on source_id = table_id
anti join finance.row_matches using (reading_id, source_row)
where
    content is not null
    and len(list_filter(cells, lambda cell: cell.value <> 0)) > 0
    and exists (
        select 1 from finance.column_matches as kept
        where kept.reading_id = readings.reading_id and list_contains(
            list_transform(list_filter(cells, lambda cell: cell.value <> 0), lambda cell: cell.column_number),
            kept.source_column
        )
    )
