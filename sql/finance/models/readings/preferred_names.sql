-- One row that the reader named in a statement with no extraction, and the user's name for it: that of its label in the
-- ticker's extractions, else the schema's for its label or its meaning. A key name is neither given nor taken.
with own as (
    select reading_id, row_number, ticker, statement, label_key, measure, canonical, key_name
    from (
        select reading_id, ticker, statement
        from finance.readings
        anti join (select subject from finance.readings where origin = 'delivered' and page_error is null) using (subject)
        where extractor = 'reader'
    )
    inner join finance.table_rows on reading_id = table_id
    anti join finance.key_names using (key_name)
),

listed as (
    select distinct statement, names.canonical, coalesce(synonyms.canonical, names.canonical) as key_name
    from raw.finance_schema as names
    left join finance.synonyms as synonyms on names.canonical = synonyms.synonym
),

offers as (
    select reading_id, row_number, names.canonical, names.key_name, 1 as rank
    from (select * from own qualify count(*) over (partition by reading_id, label_key) = 1)
    inner join finance.label_names as names using (ticker, statement, label_key, measure)
    union all
    select reading_id, row_number, listed.canonical, listed.key_name, 2
    from own
    inner join listed on own.statement = listed.statement and replace(label_key, ' ', '_') = listed.canonical
    union all
    select reading_id, row_number, listed.canonical, key_name, if(own.canonical = listed.canonical, 3, 4)
    from own
    inner join listed using (statement, key_name)
)

select reading_id, row_number, canonical, key_name
from offers
anti join finance.key_names using (key_name)
qualify row_number() over (partition by reading_id, row_number order by rank, canonical) = 1
