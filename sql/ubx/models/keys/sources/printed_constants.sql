-- One constant that a manual prints for a key. It is evidence unless it has a `fault`, which all of its table shares.
with tables as (
    select manual, unnest(constant_tables, recursive := true)
    from ubx.manuals
    inner join (select path as source_path, constant_tables from raw.ubx_manuals) using (source_path)
),

listed as (
    select subject, doubts[1] as doubt, unnest("rows") as printed, generate_subscripts("rows", 1) as position
    from (select ubx_key_subject(manual, ubx_key_name(unnest(key_names))) as subject, "rows", doubts from tables)
),

constants as (
    select
        subject, position, doubt, printed.constant.name as name, printed.constant.value as printed_value,
        ubx_whole_number(printed_value) as value, printed.constant.description as description,
        printed.page as page, printed.box as box,
        ubx_fits(value, ubx_key_type_bits(stated.data_type), stated.data_type[1] = 'I') as fits
    from listed
    inner join (select subject, stated from ubx.printed_keys) using (subject)
)

select
    * exclude (doubt, fits),
    case
        when min(doubt) over same_key is not null then rtrim(min(doubt) over same_key, '.')
        when not bool_and(fits) over same_key then 'A value does not fit the key''s type'
        when count(distinct name) over same_key < count(distinct (name, value)) over same_key then 'A name has two values'
    end as fault
from constants
window same_key as (partition by subject)
qualify row_number() over (partition by subject, name, value order by page, position) = 1
