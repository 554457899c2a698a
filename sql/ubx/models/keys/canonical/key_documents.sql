-- One form of a key as it is exported. A bit is a constant of a bit field that is one bit, or a range from an extraction.
with constants as (
    select
        *, if(value > 0, bit_count(value - 1 & ~value), null) as bit_start, bit_start + bit_count(value) - 1 as bit_end
    from ubx.key_form_constants
),

listed as (
    select
        key_name as name,
        fingerprint,
        list(struct_pack(name := constants.name, value := value::varchar::json, description, status, support, manuals)
            order by value, position, constants.name) filter (is_exported) as constants,
        list(struct_pack(name := constants.name, bit_start, bit_end, description, status, support)
            order by value, position, constants.name) filter (is_exported and (is_range or bit_start = bit_end)) as bits,
        list(struct_pack(kind := 'constant', name := constants.name, value := value::varchar, status, support)
            order by value, position, constants.name) filter (not is_exported) as withheld
    from constants
    group by key_name, fingerprint
),

defaults as (
    select
        name,
        fingerprint,
        list(struct_pack(
            manual, firmware, section, value := if(fault is null, value::json, null), printed := printed_default,
            status := if(fault is null, 'verified', 'flagged'), page := printed.page
        ) order by manual, row_number) as defaults
    from ubx.key_subjects
    inner join ubx.printed_defaults as printed using (subject)
    inner join ubx.manuals using (manual)
    where is_on_page
    group by name, fingerprint
)

select
    name,
    precedence,
    struct_pack(
        name, key_id := ubx_key_hex(key_id), data_type, size_bytes := (ubx_id_bits(key_id) + 7) // 8, status := forms.status,
        support := if(is_on_page, format('page {} of {}', page, manual), format('{} of {} manuals', agreement_count, total_count)),
        description, comment := if(is_on_page, comment, null), scale, multiplier, unit := standard_unit, printed_unit := unit,
        unit_status := case
            when unit is null then null
            when is_on_page then 'verified'
            when unit_count >= consensus_manuals then 'consistent'
            else 'unverified'
        end,
        constants := coalesce(listed.constants, []), bits := if(data_type[1] = 'X', coalesce(bits, []), []),
        defaults := coalesce(defaults.defaults, []), withheld := coalesce(withheld, []),
        firmware, manuals := forms.manuals, agreement_count, total_count
    ) as document
from ubx.key_forms as forms
inner join (select * exclude (name, fingerprint, status) from ubx.key_subjects) using (subject)
left join listed using (name, fingerprint)
left join defaults using (name, fingerprint)
cross join (select consensus_manuals from settings.ubx)
