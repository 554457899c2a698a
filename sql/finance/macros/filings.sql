-- The ids of filings and subjects.

create macro finance_filing(ticker, period_key) as
    upper(ticker) || '_' || upper(period_key[1]) || lower(period_key[2:]);

-- The filing that a file's or folder's name starts with, or null.
create macro finance_filing_in(name) as finance_filing(
    nullif(regexp_extract(name, '(?i)^(.+?)_(annual_\d{4}|quarterly_\d{4}-\d\d-\d\d)(\D|$)', 1), ''),
    regexp_extract(name, '(?i)^(.+?)_(annual_\d{4}|quarterly_\d{4}-\d\d-\d\d)(\D|$)', 2)
);

create macro finance_subject(filing, scope, statement) as 'finance/' || filing || '/' || scope || '/' || statement;

-- A year of 52 or 53 weeks ends within a week of a month's end, on either side.
create macro finance_same_period(end_a, months_a, end_b, months_b) as
    months_a is not distinct from months_b
    and (last_day(end_a) = last_day(end_b) or abs(end_a - end_b) <= 7);
