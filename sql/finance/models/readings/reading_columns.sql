-- One column of a reading, with the page's exact date where it is tied, and the doubt that applies where it is not.
select
    readings.reading_id, own.column_number, own.heading,
    verdict = 'same' and printed.doubt is null as is_dated_by_page,
    if(is_dated_by_page, printed.months, own.months) as months,
    verdict,
    if(is_dated_by_page and own.named_year is not null, null, own.doubt) as heading_doubt,
    if(is_dated_by_page and (printed.has_day or own.period_end is null), printed.period_end, own.period_end) as period_end,
    own.has_day and own.period_end is not null or coalesce(is_dated_by_page and printed.has_day, false) as has_day,
    coalesce(own.doubt, printed.doubt, 'the page has no such column') as doubt
from finance.readings as readings
inner join finance.table_columns as own on readings.reading_id = own.table_id
left join finance.column_matches using (reading_id, column_number)
left join finance.table_columns as printed on source_id = printed.table_id and source_column = printed.column_number
