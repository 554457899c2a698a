-- One claim, with the ticker and the standard item that it names. Each is null unless exactly one fits best.
with companies as (
    select ticker, ticker as name from finance.filings
    union
    select ticker, company from finance.given_tickers semi join finance.filings using (ticker)
    union
    select finance_ticker_of(filing), covers.company
    from finance.pdf_files inner join finance.report_covers as covers using (path)
),

company_fits as (
    select company, ticker, case
        when finance_letters(company) = finance_letters(ticker) then 1
        when finance_letters(finance_short_name(company)) = finance_letters(finance_short_name(name)) then 2
        when starts_with(regexp_replace(finance_label_key(name), '^the ', '') || ' ', finance_label_key(company) || ' ') then 3
    end as rank
    from (select distinct company from finance.claims), companies
    where rank is not null and ticker is not null
    qualify rank = min(rank) over (partition by company)
),

asked as (
    select distinct item as said, finance_words(item) as words, finance_head(item) as head from finance.claims
),

item_fits as (
    select said, item, 1 as rank
    from asked
    left join finance.synonyms on replace(words, ' ', '_') = synonym
    inner join finance.items on coalesce(canonical, replace(words, ' ', '_')) = item
    union all
    select said, item, 2 from asked, finance.claim_words where regexp_full_match(regexp_replace(words, '^total ', ''), pattern)
    union all
    select said, item, 3
    from asked, finance.item_wordings
    where match = 'whole' and section is null and not starts_with(label, '.*') and item <> 'net_profit_parent'
        and regexp_full_match(head, label)
)

select subject, tickers, if(len(tickers) = 1, tickers[1], null) as ticker, words, if(len(items) = 1, items[1], null) as item
from (select subject, company, item as said from finance.claims)
left join asked using (said)
left join (select company, list(distinct ticker order by ticker) as tickers from company_fits group by all) using (company)
left join (
    select said, list(distinct item) as items
    from (from item_fits semi join (from finance.items where is_standard) using (item) qualify rank = min(rank) over (partition by said))
    group by all
) using (said)
