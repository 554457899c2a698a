-- One row per column of a statement in use whose period is not in doubt, before it is placed in a fiscal year.
with printed as (
    select
        subject, ticker, filing, scope, statement, column_number,
        any_value(period_end) as period_end,
        any_value(months) as months
    from finance.in_use_cells
    anti join finance.exclusions using (subject)
    where period_end is not null and (months is null) = (statement = 'bs')
    group by all
),

-- A heading with no day gets its month's last day. The filing's own date is more exact.
dated as (
    select
        printed.*,
        try_cast(right(filing, 10) as date) as filing_date,
        period_end = last_day(period_end) as is_month_end
    from printed
)

select
    dated.* exclude (filing_date, is_month_end) replace (
        case
            when is_month_end and last_day(filing_date) = period_end then filing_date
            else period_end
        end as period_end
    ),
    -- A table that the reader could not prove neither accuses nor clears another.
    in_use.status != 'flagged'
    and (in_use.status != 'unverified' or origin = 'delivered' or extractor = 'person' and not is_from_reader) as is_sound
from dated
inner join finance.in_use as in_use using (subject)
inner join (select table_id as reading_id, column_number, doubt from finance.table_columns) using (reading_id, column_number)
qualify doubt is null and count(*) over (partition by subject, dated.period_end, dated.months) = 1
