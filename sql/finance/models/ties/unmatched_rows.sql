-- One row with figures that only the reading has, or only its source.
-- The reading's is `derived` if it has a formula, `elsewhere` if the pages print its figures outside the table that
-- was read, and else `invented`. The source's is `missing`, or `omitted` if it is no key figure and in no sum.
with own as (
    select reading_id, source_id, row_number, label, is_total, figures
    from finance.readings
    inner join finance.table_rows on reading_id = table_id
    anti join finance.row_matches using (reading_id, row_number)
    where source_id is not null and len(figures) > 0
),

on_pages as (
    select distinct reading_id, unnest(figures) as figure, true as is_on_page
    from (
        select reading_id, readings.filing, unnest(list_distinct(list_concat(listed_pages, source_pages))) as page
        from finance.readings as readings
        inner join finance.subjects using (subject)
        semi join own using (reading_id)
    )
    inner join finance.filing_pages using (filing, page)
),

in_table as (
    select distinct source_id, unnest(figures) as figure, true as is_in_table
    from finance.sources
    semi join own using (source_id)
),

places as (
    select reading_id, row_number, count(is_on_page) = count(*) and count(is_in_table) < count(*) as is_elsewhere
    from (select reading_id, source_id, row_number, unnest(figures) as figure from own)
    left join on_pages using (reading_id, figure)
    left join in_table using (source_id, figure)
    group by all
)

select
    reading_id,
    row_number,
    label,
    case when is_total then 'derived' when is_elsewhere then 'elsewhere' else 'invented' end as kind,
    figures,
    page,
    null::double[] as box
from own
inner join places using (reading_id, row_number)
inner join (select source_id, pages[1] as page from finance.sources) using (source_id)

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
