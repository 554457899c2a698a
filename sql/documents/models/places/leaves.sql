-- One value of a reading, or one that it leaves out. A null wants the kind that its field has in its collection.
with leaves as (
    select
        reading_id, subject, collection, origin, is_first_hand, hash(source_path) as source,
        unnest(leaves, max_depth := 2), generate_subscripts(leaves, 1) as position
    from documents.readings
),

usual_kinds as (
    select collection, field, mode(kind order by kind) as usual_kind from leaves group by all
),

fields as (
    select
        collection, field, any_value(type) as type, any_value(kind) as declared, bool_or(is_inferred) as is_inferred,
        bool_or(is_category) as is_category, bool_or(is_deduction) as is_deduction, bool_or(is_signed) as is_signed,
        any_value(units) as units,
        min([term.term for term in terms if term.role = 'name' and term.term in ('minimum', 'maximum')][1]) as bound
    from (select collection, unnest(fields, max_depth := 2) from documents.readings)
    group by all
)

select
    hash(reading_id, pointer) as leaf,
    hash(collection, field) as field_id,
    if(record is null, null, hash(reading_id, record)) as row_id,
    if(record is null, null, hash(reading_id, "array")) as array_id,
    leaves.*,
    coalesce(value, 'null') = 'null' as is_null,
    if(kind in ('text', 'code') and usual_kind = 'date', 'date',
        coalesce(kind, usual_kind, declared, if(type = 'string', 'text', null)))
        as wanted_kind,
    usual_kind,
    is_inferred,
    is_category,
    is_deduction,
    is_signed,
    units,
    bound
from leaves
inner join fields using (collection, field)
left join usual_kinds using (collection, field)
