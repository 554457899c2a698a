-- One column of a typed table. Its type is the schema's, or else that of all its values. Names that differ only in
-- case, or that the table has already, get a number.
with fields as (
    select collection, field, min(type) as declared, min(position) as position
    from (select collection, unnest(fields, max_depth := 2), generate_subscripts(fields, 1) as position from documents.readings)
    group by all
),

seen as (
    select
        collection, field,
        bool_and(kind = 'number' and not starts_with(value, '"')) as are_numbers,
        bool_and(regexp_full_match(value, '-?\d{1,18}(\.\d{1,6})?')) as are_exact,
        bool_and(value in ('true', 'false')) as are_booleans,
        bool_and(regexp_full_match(value, '"\d{4}-\d\d-\d\d"') and kind = 'date') as are_dates
    from documents.leaves
    where not is_null
    group by all
),

named as (
    select
        collection, position, hash(field) as column_id,
        documents_array_of(field) as array_field,
        coalesce(nullif(documents_name(field[length(array_field) + 1:], '_'), ''), 'value') as name,
        case
            when declared = 'integer' and are_exact is not false then 'bigint'
            when declared in ('number', 'integer') or declared is null and are_numbers
                then if(are_exact is not false, 'decimal(28, 6)', 'double')
            when declared = 'boolean' or are_booleans then 'boolean'
            when are_dates then 'date'
            else 'varchar'
        end as type,
        row_number() over (partition by collection, array_field, lower(name) order by field)
        + (lower(name) in ('subject', 'document', 'pointer'))::int as copy
    from fields
    left join seen using (collection, field)
    where declared is null or declared not in ('object', 'array')
)

select * exclude (copy) replace (name || if(copy > 1, '#' || copy, '') as name) from named
