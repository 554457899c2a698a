-- One row that has a name of the user's. A person's comes first. Then any in an extraction, and in an attempt one that it
-- kept from the extraction or took from their schema. In a table with no names, a label is one where it names an item
-- in other words than the page. `meaning` is that name with a synonym resolved, unless the statement uses both.
with lines as (
    select *
    from (select reading_id, subject, statement, origin, has_given_names, content.is_unnamed from finance.readings)
    inner join finance.table_rows on reading_id = table_id
),

item_names as (
    select statement, item as name from finance.items
    union all
    select statement, synonym from finance.items inner join finance.synonyms on item = canonical
),

offered as (
    select reading_id, lines.row_number, coalesce(name, if(is_named_by_person, canonical, null)) as name, 1 as rank
    from lines
    inner join finance.printed_rows as printed using (reading_id, row_number)
    left join finance.person_names as named on (printed.table_id, printed_row) = (named.table_id, named.row_number)
    union all
    select reading_id, row_number, canonical, 2
    from lines
    where has_given_names or origin = 'attempt' and (
        (subject, canonical) in (select (subject, canonical) from lines where has_given_names)
        or canonical in (select canonical from raw.finance_schema)
    )
    union all
    select reading_id, lines.row_number, name, 3
    from lines
    inner join item_names on (lines.statement, replace(label_key, ' ', '_')) = (item_names.statement, name)
    inner join finance.printed_rows as places using (reading_id, row_number)
    inner join finance.table_rows as printed on (places.table_id, printed_row) = (printed.table_id, printed.row_number)
    where is_unnamed and lines.label_key <> printed.label_key
),

named as (
    select reading_id, row_number, arg_min(name, rank) as canonical from offered where name <> '' group by all
)

select
    reading_id, statement, row_number, label, named.canonical, figures,
    coalesce(synonyms.canonical, lower(named.canonical)) as key_name,
    if(list_contains(list(named.canonical) over (partition by reading_id), key_name), named.canonical, key_name) as meaning
from named
inner join (select reading_id, row_number, statement, label, figures from lines) using (reading_id, row_number)
left join finance.synonyms as synonyms on lower(named.canonical) = synonyms.synonym
