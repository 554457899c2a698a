-- One PDF whose name or folder gives it a ticker, and whether that stands. It does if it is a symbol of the company or a
-- form of its name. Otherwise a symbol on the cover overrules it, unless it is a code of the user's own. A folder that
-- holds several companies' reports is a ticker's only if it is written in capitals.
with given as (
    select
        path, company_id, company, cover_symbols, folder, named_filing is not null as is_named,
        coalesce(finance_ticker_of(named_filing), upper(folder)) as given_ticker
    from finance.pdf_names
    inner join finance.report_covers using (path)
),

symbols as (
    select company_id, list(symbol) || flatten(list(cover_symbols)) as symbols
    from finance.report_covers
    group by company_id
),

users_tickers as (
    select ticker from finance.given_tickers
    union
    select finance_ticker_of(filing) from finance.extraction_names where filing is not null
),

judged as (
    select
        *,
        regexp_full_match(given_ticker, '[A-Z]{1,5}([.-][A-Z]{1,2})?') as is_like_symbol,
        starts_with(finance_letters(finance_short_name(company)), finance_letters(given_ticker))
        or list_bool_or([
            finance_letters(symbol) = finance_letters(given_ticker)
            or regexp_extract(symbol, '^\w+') = regexp_extract(given_ticker, '^[A-Z]+')
            for symbol in symbols
        ]) as is_own,
        given_ticker in (select ticker from users_tickers) as is_in_use,
        count(distinct company_id) over (partition by given_ticker) > 1 as is_shared,
        not is_named and exists (
            select 1 from finance.folder_words where regexp_full_match(lower(folder), pattern)
        ) as is_general
    from given
    left join symbols using (company_id)
    where given_ticker is not null
)

select
    path,
    given_ticker,
    case
        when is_general and not is_in_use then list_contains(symbols, given_ticker)
        when is_own then true
        when cover_symbols is not null then (is_named or is_in_use) and not is_like_symbol
        else is_named or is_in_use or not is_shared or folder = given_ticker or bool_or(is_own) over of_ticker
    end is true as stands,
    not stands and cover_symbols is not null and (is_named or is_in_use or folder = given_ticker and not is_general)
        as is_contradicted
from judged
window of_ticker as (partition by given_ticker)
