-- Bits 23 to 16 of a key's id differ from those of most keys in its group.
-- severity: error
-- on: ubx.key_neighbours
-- into: ubx.key_findings
with usual as (
    select manual, group_name, group_id as usual_id
    from ubx.key_neighbours
    where is_counted
    group by manual, group_name, group_id
    qualify count(*) * 2 > sum(count(*)) over (partition by manual, group_name)
)

select
    reading_id,
    format('The id {} is in group {}, but most keys of {} are in group {}', ubx_key_hex(key_id), ubx_hex(group_id), group_name, ubx_hex(usual_id))
        as message,
    ubx_hex(usual_id) as expected,
    ubx_hex(group_id) as found
from ubx.key_neighbours
inner join usual using (manual, group_name)
where can_be_blamed and group_id <> usual_id
