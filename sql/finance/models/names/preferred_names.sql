-- One row that tieout named itself, and the user's name for it: that of its label in the ticker's extractions, else the
-- schema's for its label or its meaning. A key name is neither given nor taken, and an item's goes only to that item.
with own as (
    select
        reading_id, row_number, ticker, statement, label_key, measure, names.item, names.name as canonical,
        coalesce(synonyms.canonical, names.name) as key_name
    from (select reading_id, ticker, statement from finance.readings where not has_given_names)
    inner join (select table_id as reading_id, row_number, label_key, measure from finance.table_rows) using (reading_id)
    inner join (select table_id as reading_id, * from finance.table_names) as names using (reading_id, row_number)
    left join finance.synonyms as synonyms on names.name = synonyms.synonym
    anti join finance.given_names using (reading_id, row_number)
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

select reading_id, row_number, offers.canonical, offers.key_name
from offers
inner join own using (reading_id, row_number)
left join finance.items on (own.statement, offers.key_name) = (items.statement, items.item)
where
    not list_has_any([offers.key_name, own.key_name], (select list(key_name) from finance.key_names))
    and (items.item is null or items.item = own.item)
qualify row_number() over (partition by reading_id, row_number order by rank, offers.canonical) = 1
