-- One column of a reading, with the page's exact date where it is tied, and the doubt that applies where it is not.
select
    readings.reading_id, own.column_number, own.heading, own.months, verdict, own.doubt as heading_doubt,
    if(verdict = 'same' and printed.has_day, printed.period_end, own.period_end) as period_end,
    own.has_day or coalesce(verdict = 'same' and printed.has_day, false) as has_day,
    coalesce(own.doubt, printed.doubt, 'the page has no such column') as doubt
from finance.readings as readings
inner join finance.table_columns as own on readings.reading_id = own.table_id
left join finance.column_matches using (reading_id, column_number)
left join finance.table_columns as printed on source_id = printed.table_id and source_column = printed.column_number
