-- One row of a table. Its `key_name` is its canonical name, with a synonym resolved.
with lines as (
    select
        table_id, generate_subscripts(content.rows, 1) as row_number, unnest(content.rows, max_depth := 2),
        content.pages
    from finance.tables
),

parts as (
    select distinct table_id, unnest(terms).row_number as row_number, true as is_part
    from lines
)

select
    lines.* exclude (pages) replace (coalesce(lines.page, if(len(pages) = 1, pages[1], null)) as page),
    coalesce(synonyms.canonical, lower(lines.canonical)) as key_name,
    finance_label_key(label) as label_key,
    list_transform(list_filter(cells, lambda cell: cell.value <> 0), lambda cell: abs(cell.value)) as figures,
    len(terms) > 0 as is_total,
    is_total or is_part is not null as is_in_sum,
    is_part is not null as is_part
from lines
left join parts using (table_id, row_number)
left join finance.synonyms as synonyms on lower(lines.canonical) = synonyms.synonym
