-- One value that a definition lists in the description of a field, or of one of its bit ranges. A list `is_valid` if
-- each value fits and none is listed twice. `meaning_key` is what the same words share in any spelling.
with definitions as (
    select definition_id, layout_id, ubx_field_rows(definition) as fields
    from ubx.stated_definitions
    inner join (select distinct definition_id, layout_id from ubx.readings) using (definition_id)
),

fields as (
    select definition_id, layout_id, generate_subscripts(lists, 1) as row_number, unnest(lists) as lists
    from (
        select definition_id, layout_id, list_transform(fields, lambda f: list_filter(
            [{'bit_key': '', 'bit_count': 8::bigint * ubx_type_size(f.data_type), 'data_type': f.data_type, 'constants': f.constants}]
            || list_transform(f.bits, lambda b: {
                'bit_key': lower(b.name), 'bit_count': b.bit_end - b.bit_start + 1, 'data_type': b.data_type, 'constants': b.constants
            }),
            lambda listed: len(listed.constants) > 0
        )) as lists
        from definitions
    )
),

constants as (
    select * exclude (constants), unnest(constants) as constant
    from (select definition_id, layout_id, row_number, unnest(lists, recursive := true) from fields)
),

valued as (
    select
        definition_id, row_number, field_key, bit_key, concat_ws('.', name, nullif(bit_key, '')) as name,
        ubx_whole_number(constant.value) as value, constant.description as meaning,
        regexp_replace(lower(meaning), '[^\pL\pN<>+]', '', 'g') as meaning_key,
        ubx_fits(value, greatest(coalesce(bit_count, 64), 1), upper(data_type[1]) in ('I', 'S')) as fits
    from constants
    inner join ubx.compared_fields using (layout_id, row_number)
)

select * exclude (fits), bool_and(fits) over one_list and count(distinct value) over one_list = count(*) over one_list as is_valid
from valued
window one_list as (partition by definition_id, field_key, bit_key)
