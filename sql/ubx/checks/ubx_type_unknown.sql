-- A field's type is not a UBX type, or its array has no usable length.
-- severity: error
-- on: ubx.layout_fields
-- into: ubx.structure_findings
with bad_fields as (
    select
        layout_id,
        name,
        coalesce(data_type, 'no type') || case when count = 1 then '' else concat('[', count, ']') end as found
    from ubx.layout_fields
    where not coalesce(regexp_full_match(data_type, '[UIX][1248]|R[48]|CH') and count > 0, false)
)

select
    reading_id,
    format(
        '{} has {}, but a field is U, I or X in 1, 2, 4 or 8 bytes, R4, R8 or CH, or a fixed array of one', name, found
    ) as message,
    found
from bad_fields
inner join ubx.readings using (layout_id)
