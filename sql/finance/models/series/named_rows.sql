-- One row per row of a statement in use, with its canonical name after synonyms.
with printed as (
    select subject, statement, row_number, label, canonical, key_name, ref, terms, is_total, measure
    from finance.in_use_cells
    qualify row_number() over (partition by subject, row_number order by column_number) = 1
),

-- A synonym stands in only where the statement does not use the usual name as well.
resolved as (
    select
        printed.*,
        coalesce(nullif(key_name, printed.canonical), synonyms.canonical, printed.canonical) as usual_name,
        list(printed.canonical) over (partition by subject) as names
    from printed
    left join finance.synonyms as synonyms on printed.canonical = synonyms.synonym
)

select
    * exclude (key_name, usual_name, names) replace (
        nullif(if(list_contains(names, usual_name), canonical, usual_name), '') as canonical
    )
from resolved
