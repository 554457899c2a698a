-- One row that has a name of the user's: any in an extraction, and in an attempt one that it kept from the extraction
-- or took from their schema. `meaning` is that name with a synonym resolved, unless the statement uses both.
with delivered as (
    select distinct subject, canonical
    from finance.readings
    inner join finance.table_rows on reading_id = table_id
    where origin = 'delivered'
),

named as (
    select reading_id, subject, statement, origin, row_number, label, canonical, key_name, figures
    from finance.readings
    inner join finance.table_rows on reading_id = table_id
    where canonical <> '' and (
        origin = 'delivered' or origin = 'attempt' and (
            (subject, canonical) in (select (subject, canonical) from delivered)
            or canonical in (select canonical from raw.finance_schema)
        )
    )
)

select
    * exclude (key_name, subject),
    if(list_contains(list(canonical) over (partition by reading_id), key_name), canonical, key_name) as meaning
from named
