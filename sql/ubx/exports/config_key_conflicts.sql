-- config_key_conflicts.json: each key that manuals have in several forms, each id with several names, and each key
-- that is withheld.
with forms as (
    select name, list(struct_pack(
        key_id := document.key_id, data_type := document.data_type, scale := document.scale, unit := document.unit,
        status := document.status, manuals := document.manuals
    ) order by precedence) as forms
    from ubx.key_documents
    group by name
    having count(*) > 1
),

names as (
    select document.key_id, list(struct_pack(name, status := document.status, manuals := document.manuals) order by name, precedence) as names
    from ubx.key_documents
    group by document.key_id
    having count(distinct name) > 1
),

withheld as (
    select subject, manual, name, reason from ubx.key_subjects where status = 'flagged'
)

select
    'config_key_conflicts.json' as path,
    json_object(
        'differing_keys', (select coalesce(list(struct_pack(name, forms) order by name), []) from forms as differing),
        'shared_ids', (select coalesce(list(struct_pack(key_id, names) order by key_id), []) from names as shared),
        'withheld', (select coalesce(list(struct_pack(subject, manual, name, reason) order by subject), []) from withheld)
    ) as content
where exists (select 1 from ubx.key_subjects)
