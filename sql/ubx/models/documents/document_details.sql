-- One field of a published layout, with its scale, unit and bit ranges as they are exported, and what is `withheld`.
with quantities as (
    select
        vote_id, fingerprint, field_key, bit_key,
        struct_pack(
            unit := min(value) filter (kind = 'unit' and is_exported),
            printed_unit := min(printed) filter (kind = 'unit' and is_exported),
            unit_status := first(status order by is_exported desc, status) filter (kind = 'unit'),
            unit_support := min(support) filter (kind = 'unit' and is_exported),
            scale := min(value) filter (kind = 'scale' and is_exported),
            multiplier := min(multiplier) filter (kind = 'scale' and is_exported),
            scale_status := first(status order by is_exported desc, status) filter (kind = 'scale'),
            scale_support := min(support) filter (kind = 'scale' and is_exported)
        ) as quantity
    from ubx.details
    group by all
),

ranges as (
    select
        vote_id, fingerprint, field_key, bit_key, bit_start, bit_end, is_signed, status, support,
        ubx_field_rows(definition)[row_number].bits[bit_number] as stated
    from ubx.detail_verdicts
    inner join ubx.stated_definitions using (definition_id)
    where kind = 'bits' and is_exported
),

bits as (
    select
        vote_id, fingerprint, field_key,
        list(struct_concat(
            struct_pack(
                name := stated.name, bit_start, bit_end,
                data_type := case when is_signed then 'I' when stated.data_type is not null then 'U' end,
                description := stated.description, status, support, constants := coalesce(listed.constants, [])
            ),
            quantity
        ) order by bit_start) as bits
    from ranges
    inner join quantities using (vote_id, fingerprint, field_key, bit_key)
    left join ubx.document_constants as listed using (vote_id, fingerprint, field_key, bit_key)
    group by all
),

withheld as (
    select
        vote_id, fingerprint, field_key,
        list(struct_pack(kind, name, value, status, support) order by kind, bit_start, bit_key, value) as withheld
    from ubx.details
    where not is_exported
    group by all
)

select vote_id, fingerprint, field_key, quantity, bits, withheld
from quantities
left join bits using (vote_id, fingerprint, field_key)
left join withheld using (vote_id, fingerprint, field_key)
where bit_key = ''
