-- config_keys.json: every key in its canonical form, with the forms that other firmware has.
-- stored: never
with documents as materialized (
    select
        name,
        to_json(struct_concat(
            any_value(document) filter (precedence = 1),
            {'alternatives': coalesce(list(document order by precedence) filter (precedence > 1), [])}
        ))::varchar as document
    from ubx.key_documents
    group by name
)

select 'config_keys.json' as path, '1' || name as piece, concat(if(name = first_name, '{"keys":[', ','), document) as content
from documents, (select min(name) as first_name from documents)
union all
select 'config_keys.json', '2', ']}'
from documents
having count(*) > 0
