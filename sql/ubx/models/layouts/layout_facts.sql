-- One layout as the list of facts that ubx_differences compares. Two facts are about the same thing if they have the
-- same position. `shape` hashes the facts of kind `shape`, which must be equal, and `unit_hash` the units.
with header as (
    select layout_id, -1 as block, 0 as byte_offset, null as row_number, unnest([
        (1, 'shape', 'the class and id', ubx_hex(class_id) || ' ' || ubx_hex(message_id), null),
        (2, 'shape', 'the length before any repeated group', plain_bytes || ' bytes', null),
        (3, 'identity', 'the version', version::varchar, null),
        (4, 'identity', 'the value of ' || selector_field, selector_value::varchar, null)
    ]) as fact
    from ubx.layouts
),

groups as (
    select layout_id, compared_block, -1, null, (
        1, 'shape', 'group ' || compared_block,
        concat('of size ', size_bytes, ', ', case repeat
            when 'count_field' then 'counted by ' || lower(regexp_extract(count_field, '(\w+)\W*$', 1))
            when 'constant' then constant_count || ' times'
            when 'fill' then 'filling the payload'
            else repeat
        end),
        null
    )
    from ubx.layout_blocks
    where not is_plain
),

fields as (
    select layout_id, block, byte_offset, row_number, unnest([
        (
            1,
            'shape',
            ubx_place(block, byte_offset),
            concat_ws(' ', name_key, type_key, size_bytes),
            name || ' (' || type_text || ')'
        ),
        (2, 'optional', 'an optional group around ' || name, case when is_optional then 'present' end, null),
        (3, 'unit', 'the unit of ' || name, unit_key, unit),
        (4, 'detail', 'the scale of ' || name, scale_key, scale)
    ])
    from ubx.compared_fields
),

facts as (
    select
        layout_id,
        row_number,
        (cast(block as bigint) * 4294967296 + byte_offset) * 8 + fact[1] as position,
        fact[2] as kind,
        fact[3] as what,
        fact[4] as value,
        coalesce(fact[5], fact[4]) as wording
    from (from header union all from groups union all from fields)
    where fact[4] is not null
)

select
    layout_id,
    list(struct_pack(position, kind, what, value, wording, row_number) order by position, row_number) as facts,
    md5(string_agg(position || value, '|' order by position, row_number) filter (kind = 'shape')) as shape,
    md5(string_agg(position || value, '|' order by position, row_number) filter (kind = 'unit')) as unit_hash
from facts
group by layout_id
