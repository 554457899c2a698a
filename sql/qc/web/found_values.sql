-- One value that passes the filters. It has one of the words itself, and the others itself or in its subject's id.
-- Points and commas are ignored, and a whole figure comes before one that only holds those digits.
with searched as (
    select
        subject, name, value, printed, status, page, position,
        lower(concat_ws(' ', name, value, printed)).replace(',', '').replace('.', '') as text
    from qc.values
    where $domain in ('', domain) and $status in ('', status) and ($collection = '' or split_part(subject, '/', 2) = $collection)
        and ($field = '' or regexp_replace(name, '/\d+(/|$)', '/*\1', 'g') = $field)
)

select * exclude (text), count(*) over () as total
from searched
where regexp_matches(text, $any_word) and not list_contains([
    contains(text, word) or contains(lower(subject).replace(',', '').replace('.', ''), word) for word in $words::varchar[]
], false)
order by regexp_matches(text, '\b(' || $any_word || ')\b') desc, subject, position
limit $limit offset $offset
