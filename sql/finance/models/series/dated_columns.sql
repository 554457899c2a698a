-- One row per column of a statement in use whose period is not in doubt, before it is placed in a fiscal year.
with headings as (
    select
        readings.reading_id, own.column_number,
        coalesce(printed.weeks, own.weeks) as weeks,
        coalesce(printed.printed_quarter, own.printed_quarter) as printed_quarter,
        own.is_restated or printed.is_restated as is_restated
    from finance.readings as readings
    inner join finance.table_columns as own on readings.reading_id = own.table_id
    left join finance.column_matches using (reading_id, column_number)
    left join finance.table_columns as printed
        on source_id = printed.table_id and source_column = printed.column_number and verdict = 'same'
),

dated as (
    select
        subject, ticker, filing, scope, statement, column_number, months, has_day, heading_doubt,
        weeks, printed_quarter, coalesce(is_restated, false) as is_restated,
        status in ('verified', 'repaired', 'accepted') as is_trusted,
        finance_filing_date(filing) as filing_date,
        -- A heading with no day gets its month's last day. The filing's own date is more exact.
        if(not has_day and last_day(filing_date) = headed.period_end, filing_date, headed.period_end) as period_end,
        -- A table that the reader could not prove neither accuses nor clears another.
        status != 'flagged'
        and (status != 'unverified' or origin = 'delivered' or extractor = 'person' and not is_from_reader) as is_sound
    from finance.in_use
    inner join finance.reading_columns as headed using (reading_id)
    inner join headings using (reading_id, column_number)
    semi join finance.in_use_cells using (subject, column_number)
    anti join finance.exclusions using (subject)
    where headed.period_end is not null and (months is null) = (statement = 'bs')
)

select * exclude (filing_date, heading_doubt)
from dated
qualify heading_doubt is null and count(*) over (partition by subject, period_end, months) = 1
