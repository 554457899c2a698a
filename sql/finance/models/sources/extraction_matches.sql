-- One extraction, and the printed statement that has most of its figures: as they are written, or in the page's unit by a
-- `factor`. Only those are matched whose name gives no filing, or whose unit is not the page's. A report that has the
-- figures in its latest period goes before one that has them as comparatives, and a tie between filings matches none.
-- A file that a person rejected as belonging to no filing stays so.
with printed as (
    select filing, path, unnest(statements) as content from finance.source_files inner join raw.finance_pdfs using (path) where is_used
    union all
    select filing, path, content from finance.ocr_statements
),

pages as (
    select
        row_number() over () as page_id, filing, content.kind as statement, content.scope, content,
        -- A page with no caption is in the unit of its filing's others, or else of its company's.
        coalesce(
            content.scale, max(content.scale) over (partition by filing),
            max(content.scale) over (partition by finance_ticker_of(filing))
        ) as scale
    from printed
    where content.is_primary
),

own as (
    select reading_id, filing, statement, content.scale, list_distinct(flatten([
        [abs(cell.value) for cell in line.cells if cell.value <> 0] for line in content.rows if line.measure = 'money'
    ])) as figures
    from finance.extraction_names as names
    where filing is null and not exists (
        from raw.finance_decisions
        where (subject, ruling) = (file_subject(path), 'reject') and (basis = content_hash or basis in saved_hashes)
    ) or filing is not null and content.is_plain or exists (
        from pages where (filing, statement) = (names.filing, names.statement) and scale <> names.content.scale
    )
),

page_figures as (
    select page_id, filing, statement, scale, abs(cell.value) as figure, bool_or(
        content.columns[cell.column_number].period_end = list_max([headed.period_end for headed in content.columns])
    ) as is_latest
    from pages, unnest(content.rows) as lines(line), unnest(line.cells) as cells(cell)
    where exists (from own where own.filing is null or own.filing = pages.filing)
    group by all
),

scaled as (
    select reading_id, filing, statement, len(figures) as figure_count, factor, page_scale, unnest(figures) as written
    from own, (select distinct scale as page_scale from pages), (
        select unnest(list_distinct([1, (coalesce(own.scale, 1) / page_scale)::decimal(19, 9)])) as factor
    )
),

shares as (
    select
        reading_id, page_id, factor, count(*) / any_value(figure_count) as share, count_if(is_latest) as latest_count
    from scaled
    inner join page_figures as page
        on finance_times(written, factor) = figure and scaled.statement = page.statement
        and page_scale is not distinct from page.scale and coalesce(scaled.filing = page.filing, true)
    group by all
    having share >= 0.5 and count(*) >= 3
)

select
    reading_id, filing, scope, scale, factor,
    list_max(flatten([[cell.decimals for cell in line.cells] for line in content.rows if line.measure = 'money'])) as decimals,
    [line for line in content.rows if line.measure = 'shares'] as share_rows
from (
    from shares inner join pages using (page_id)
    qualify rank() over (partition by reading_id order by share desc, latest_count desc, contains(filing, '~'), factor <> 1) = 1
)
qualify count(distinct filing) over (partition by reading_id) = 1
    and row_number() over (partition by reading_id order by scope = 'unconsolidated', scale, scope, decimals) = 1
