-- One figure or dash of a reading, and whether its page confirms it. Where it is tied, the page gives its exact date,
-- its currency and its row's own scale.
with placed as (
    select
        reading_id, row_number, column_number, label, section,
        names.canonical, figure_name, item, block,
        coalesce(name_doubt, partial_flows.doubt) as name_doubt,
        is_displaced and partial_flows.doubt is null as is_displaced,
        ref, terms, is_total, is_memo, line,
        coalesce(tied.measure, lines.measure) as measure,
        heading, period_end, months, cells.text, if(differs_from_own, -value, value) as value, decimals, half_unit, source_value, heading_doubt,
        coalesce(row_scale, lines.scale, if(coalesce(tied.measure, lines.measure) = 'money', scales.scale, 1)) as scale,
        coalesce(sources.currency, readings.currency) as currency,
        coalesce(tied.page, cells.page, readings.pages[1]) as page,
        coalesce(tied.box, cells.box) as box,
        tied.reading_id is null and is_total and source_id is not null as is_derived,
        case
            when source_id is null then 'No page was found to tie it to'
            when not (ties.is_confirmed or is_source_error)
                then format('The table on {} is not proven: {}', finance_pages(source_pages), source_doubt)
            when periods.verdict is distinct from 'same' then 'Its heading is not confirmed: ' || periods.doubt
            when coalesce(tied.measure, lines.measure) = 'money' and scales.verdict <> 'confirmed'
                then 'No caption confirms its unit'
            when is_derived and not agrees then 'It is derived from a table that differs from the page'
            when tied.reading_id is null and not is_total and (value <> 0 or value = 0 and not is_in_sum)
                then 'Its row is not in the table that was read from the page'
            when tied.reading_id is not null and row_scale is null and lines.scale is not null
                then 'The page does not give its row a scale of its own'
            else tied.doubt
        end as doubt
    from finance.readings as readings
    inner join (select table_id as reading_id, * from finance.table_rows) as lines using (reading_id)
    inner join (select table_id as reading_id, * from finance.table_cells) as cells using (reading_id, row_number)
    inner join finance.reading_columns as periods using (reading_id, column_number)
    inner join finance.reading_scales as scales using (reading_id)
    inner join finance.reading_names as names using (reading_id, row_number)
    left join finance.partial_flows as partial_flows using (reading_id, row_number, column_number)
    left join (select * exclude (sign) from finance.reading_signs) using (reading_id, row_number)
    left join finance.sources as sources using (source_id)
    left join finance.reading_ties as ties using (reading_id, source_id)
    left join finance.cell_evidence as tied using (reading_id, row_number, column_number)
),

derived as (
    select * replace (case
        when doubt is null and is_derived
            and bool_or(
                doubt is not null and not is_memo and measure = 'money'
            ) over (partition by reading_id, column_number)
            then 'It is derived in a column that the page does not confirm in full'
        else doubt
    end as doubt)
    from placed
)

select
    * exclude (half_unit),
    try((value::decimal(24, 6) * scale::decimal(14, 4))::decimal(28, 6)) as amount,
    try((half_unit * scale::decimal(14, 4))::decimal(28, 6)) as rounding,
    doubt is null as is_confirmed
from derived
