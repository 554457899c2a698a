-- A key's type does not exist, or is not of the size that bits 30 to 28 of its id give.
-- severity: error
-- on: ubx.key_readings
-- into: ubx.key_findings
select
    reading_id,
    case
        when ubx_key_type_bits(data_type) is null then format('{} is not a type of key', data_type)
        when ubx_id_bits(key_id) is null then format('The id {} gives no size: it must start with 0x1 to 0x5', ubx_key_hex(key_id))
        else format(
            'The id {} is of a {}-bit value, but {} is a {}-bit type',
            ubx_key_hex(key_id), ubx_id_bits(key_id), data_type, ubx_key_type_bits(data_type)
        )
    end as message,
    ubx_id_bits(key_id) || ' bits' as expected,
    data_type as found
from ubx.key_readings
where is_usable and not type_fits and key_id is not null and data_type is not null
