-- One column of a reading, the source's column with its heading, and the source's column with its figures.
with shared as (
    select reading_id, own.column_number, printed.column_number as source_column, count(*) as shared_count
    from finance.row_matches as matches
    inner join finance.readings using (reading_id)
    inner join finance.table_cells as own on reading_id = own.table_id and matches.row_number = own.row_number
    inner join finance.table_cells as printed on source_id = printed.table_id and source_row = printed.row_number
    where abs(own.value) = abs(printed.value) and own.value <> 0
    group by all
),

sizes as (
    select table_id as reading_id, column_number, count(*) filter (value <> 0) as figure_count
    from finance.table_cells
    group by all
),

pairs as (
    select
        readings.reading_id,
        own.column_number,
        printed.column_number as source_column,
        printed.doubt,
        coalesce(shared_count / figure_count, 0) as share,
        coalesce(
            finance_same_period(own.period_end, own.months, printed.period_end, printed.months), false
        ) as has_heading
    from finance.readings as readings
    inner join finance.table_columns as own on readings.reading_id = own.table_id
    inner join finance.table_columns as printed on source_id = printed.table_id
    left join sizes on readings.reading_id = sizes.reading_id and own.column_number = sizes.column_number
    left join shared
        on readings.reading_id = shared.reading_id and own.column_number = shared.column_number
        and printed.column_number = shared.source_column
),

best as (
    select
        reading_id,
        column_number,
        first(
            pairs order by share desc, has_heading desc, abs(column_number - source_column), source_column
        ) as by_figures,
        first(pairs order by share desc, source_column) filter (has_heading and doubt is null) as by_heading,
        count(doubt) > 0 as has_doubtful_column
    from pairs
    group by all
)

select
    reading_id,
    column_number,
    case
        when by_heading is not null and (by_figures.share <= 0.5 or by_heading.share = by_figures.share) then 'same'
        when if(by_figures.share > 0.5, by_figures.doubt is not null, has_doubtful_column) then 'unsure'
        when by_figures.share > 0.5 then 'moved'
        else 'absent'
    end as verdict,
    case
        when verdict = 'same' then by_heading.source_column
        when by_figures.share > 0.5 then by_figures.source_column
    end as source_column
from best
