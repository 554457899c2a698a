-- One bit range, scale or unit of a published layout, with its own status and `support`. `name` is the field's, or
-- field.range. A `value` is in the export only if it `is_exported`. It is null for no scale or no unit, and for a range
-- whose position nobody gives.
-- columns: message varchar, variant varchar, version integer, fingerprint varchar, kind varchar, name varchar,
-- columns: value varchar, printed varchar, multiplier double, bit_start bigint, bit_end bigint, is_signed boolean,
-- columns: status varchar, support varchar, is_exported boolean, vote_id varchar, field_key varchar, bit_key varchar
with unplaced as (
    select
        vote_id, fingerprint, field_key, kind, bit_key, min(name) as name, false as is_exported, 'unverified' as status,
        coalesce(min(source) || ' names it, but its position could not be read', 'no position is given') as support
    from ubx.detail_statements
    anti join ubx.detail_verdicts using (vote_id, fingerprint, field_key, kind, bit_key)
    where kind = 'bits'
    group by all
),

details as (
    select * from ubx.detail_verdicts where status <> 'outranked'
    union all by name
    select * from unplaced
)

select
    message, variant, version, fingerprint, kind, name, coalesce(standard_unit, printed) as value, printed,
    multiplier, bit_start, bit_end, is_signed, details.status, support, is_exported, vote_id, field_key, bit_key
from details
inner join (select vote_id, message, variant, version from ubx.messages) using (vote_id)
order by message, version, variant, fingerprint, field_key, kind, bit_start, bit_key, value_key
