-- The ids of filings and subjects.

-- An accent can be saved in two ways, and macOS and Windows differ. An id has the composed one.
create macro finance_filing(ticker, period_key) as
    nfc_normalize(upper(nfc_normalize(ticker))) || '_' || upper(period_key[1]) || lower(period_key[2:]);

-- The filing that a file's or folder's name starts with, or null.
create macro finance_filing_in(name) as finance_filing(
    nullif(regexp_extract(name, '(?i)^(.+?)_((annual_\d{4}|quarterly_\d{4}-\d\d-\d\d)(~[a-z0-9]+)?)(\D|$)', 1), ''),
    regexp_extract(name, '(?i)^(.+?)_((annual_\d{4}|quarterly_\d{4}-\d\d-\d\d)(~[a-z0-9]+)?)(\D|$)', 2)
);

create macro finance_ticker_of(filing) as regexp_extract(filing, '^(.+)_(Annual|Quarterly)_[\d-]+(~[a-z0-9]+)?$', 1);

-- The filing under another ticker, if one is given.
create macro finance_refiled(filing, ticker) as coalesce(ticker || filing[len(finance_ticker_of(filing)) + 1:], filing);

-- The date in a quarterly filing's id, and the year in an annual one's. Each is null for the other.
create macro finance_filing_date(filing) as try_cast(regexp_extract(filing, '_Quarterly_([\d-]+)(~\w+)?$', 1) as date);

create macro finance_filing_year(filing) as try_cast(regexp_extract(filing, '_Annual_(\d+)(~\w+)?$', 1) as integer);

-- A year of 52 or 53 weeks ends within a week of a month's end, on either side.
create macro finance_same_period(end_a, months_a, end_b, months_b) as
    months_a is not distinct from months_b
    and (last_day(end_a) = last_day(end_b) or abs(end_a - end_b) <= 7);

-- Whether a report that ends on a day may have this id. A fiscal year may be named after the year in which it starts.
create macro finance_fits_filing(filing, period_end) as coalesce(
    year(period_end) - finance_filing_year(filing) in (0, 1),
    finance_same_period(period_end, 0, finance_filing_date(filing), 0)
);

create macro finance_page_set(pages) as list_sort(list_distinct(pages));

create macro finance_subject(filing, scope, statement) as 'finance/' || filing || '/' || scope || '/' || statement;
