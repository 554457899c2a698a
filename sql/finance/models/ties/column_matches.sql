-- One column of a reading, the source's column with its heading, and the source's column with its figures. A heading such
-- as FY2024 fits a period that may be so named, if the table's other years are named in the same way. A person's
-- heading stands where the page's is in doubt.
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

compared as (
    select
        readings.reading_id,
        own.column_number,
        printed.column_number as source_column,
        coalesce(shared_count / figure_count, 0) as share,
        own.is_set_by_person and printed.doubt is not null and share > 0.5 as is_ruled,
        if(is_ruled, null, printed.doubt) as doubt,
        is_ruled or finance_same_period(own.period_end, own.months, printed.period_end, printed.months) as has_period,
        own.period_end is null as has_only_year,
        own.printed_quarter is null as is_by_year,
        own.named_year - year(printed.period_end) as year_gap,
        coalesce(own.months = printed.months, true) and coalesce(own.printed_quarter = printed.printed_quarter, true) and case
            when not has_only_year then year_gap is not null and finance_same_period(own.period_end, 0, printed.period_end, 0)
            when year_gap = 1 then own.months < 12 or not is_by_year
            when year_gap = -1 then month(printed.period_end) <= 3
            else year_gap = 0
        end as may_be_named
    from finance.readings as readings
    inner join finance.table_columns as own on readings.reading_id = own.table_id
    inner join finance.table_columns as printed on source_id = printed.table_id
    left join sizes on readings.reading_id = sizes.reading_id and own.column_number = sizes.column_number
    left join shared
        on readings.reading_id = shared.reading_id and own.column_number = shared.column_number
        and printed.column_number = shared.source_column
),

supported as (
    select *, sum(share) filter (may_be_named and share > 0.5) over (partition by reading_id, is_by_year, year_gap) as support
    from compared
),

pairs as (
    select reading_id, column_number, source_column, doubt, share, coalesce(has_period or may_be_named and (
        not has_only_year or year_gap = first(year_gap) over (
            partition by reading_id, is_by_year order by support desc, abs(year_gap), year_gap
        )
    ), false) as has_heading
    from supported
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
