-- One constant or bit range that an extraction gives a key. A range's value is its mask. A `fault` needs no page to see.
with listed as (
    select
        reading_id, stated.data_type,
        list_transform(stated.constants, lambda c: {
            'name': c.name, 'value': ubx_whole_number(c.value), 'description': c.description, 'is_range': false
        }) || list_transform(list_filter(stated.bits, lambda b: not ubx_is_reserved(b.name)), lambda b: {
            'name': b.name,
            'value': case when b.bit_start >= 0 and b.bit_end < 64 then (2::hugeint << b.bit_end) - (1::hugeint << b.bit_start) end,
            'description': b.description, 'is_range': true
        }) as items
    from ubx.stated_keys
    where origin <> 'printed'
),

constants as (
    select
        reading_id, data_type, position, upper(coalesce(item.name, '')) as name, item.value as value,
        item.description as description, item.is_range as is_range
    from (select reading_id, data_type, unnest(items) as item, generate_subscripts(items, 1) as position from listed)
    qualify row_number() over (partition by reading_id, upper(item.name), item.value order by position) = 1
)

select
    * exclude (data_type),
    case
        when name = '' then 'has no name'
        when value is null then 'has no value that can be read'
        when not ubx_fits(value, ubx_key_type_bits(data_type), data_type[1] = 'I') then 'does not fit the key''s type'
        when count(*) over (partition by reading_id, name) > 1 then 'is listed with two values'
        when is_range and exists (
            from constants as others
            where others.reading_id = constants.reading_id and others.is_range and others.position <> constants.position
                and (others.value & constants.value) <> 0
        ) then 'overlaps another bit range'
    end as fault
from constants
