-- A key's name, id, type, scale or unit differs from the row that the manual prints.
-- severity: error
-- on: ubx.key_ties
-- into: ubx.key_findings
with compared as (
    select found.reading_id, page, box, unnest([
        {'what': 'name', 'found': found.stated_name, 'expected': printed.name, 'differs': found.stated_name <> printed.name},
        {'what': 'id', 'found': ubx_key_hex(found.key_id), 'expected': ubx_key_hex(printed.key_id),
            'differs': found.key_id is distinct from printed.key_id},
        {'what': 'type', 'found': found.data_type, 'expected': printed.data_type,
            'differs': found.data_type is distinct from printed.data_type},
        {'what': 'scale', 'found': found.scale, 'expected': printed.scale,
            'differs': found.compared_scale is distinct from printed.compared_scale},
        {'what': 'unit', 'found': found.unit, 'expected': printed.unit, 'differs': found.unit_key <> printed.unit_key}
    ], recursive := true)
    from ubx.key_readings as found
    inner join ubx.key_ties using (reading_id)
    inner join (from ubx.key_readings where origin = 'printed') as printed using (subject)
    where verdict = 'refutes'
)

select
    reading_id,
    format('The {} is {}, but on page {} it is {}', what, coalesce(found, 'none'), page, coalesce(expected, 'none')) as message,
    expected, found, page, box
from compared
where differs
