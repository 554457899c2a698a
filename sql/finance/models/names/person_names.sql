-- One row of a reading or a page that a person named, there or in another filing of its company that has the same label
-- once in the same section. An item's name does not hold against the sums or a label that contradicts it.
with places as (
    select ticker, evidence.statement, table_id, row_number, words, section, role
    from finance.row_evidence as evidence
    inner join (select table_id, finance_ticker_of(filing) as ticker from finance.tables) using (table_id)
),

given as (
    select places.*, reading_id, canonical as name
    from (select table_id as reading_id, row_number, canonical from finance.table_rows where is_named_by_person)
    inner join finance.printed_rows as printed using (reading_id, row_number)
    inner join places on (printed.table_id, printed_row) = (places.table_id, places.row_number)
),

spread as (
    select places.table_id, places.row_number, statement, places.role, arg_max(name, reading_id) as name
    from (select *, count(*) over (partition by table_id, words, section) as twin_count from places) as places
    inner join given using (ticker, statement, words, section)
    where twin_count = 1 and words <> '' or (places.table_id, places.row_number) = (given.table_id, given.row_number)
    group by all
),

meant as (
    select spread.*, item
    from spread
    left join finance.synonyms on name = synonym
    left join finance.items on (spread.statement, coalesce(canonical, name)) = (items.statement, item)
)

select table_id, row_number, name, item
from meant
where not exists (
    from finance.item_candidates as roles
    where match = 'role' and roles.table_id = meant.table_id and meant.item is not null
        and (roles.row_number = meant.row_number) <> (roles.item = meant.item)
) and not exists (
    from finance.row_objections as objections
    where effect = 'contradicts' and (table_id, row_number, item) = (meant.table_id, meant.row_number, meant.item)
)
