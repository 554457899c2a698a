-- One id has two names in a manual. A key that its page confirms is held only against others that the page does.
-- severity: error
-- on: ubx.key_neighbours
-- into: ubx.key_findings
select
    keys.reading_id,
    format('The id {} is also that of {}', ubx_key_hex(key_id), string_agg(others.name, ', ' order by others.name)) as message,
    ubx_key_hex(key_id) as found
from ubx.key_neighbours as keys
inner join ubx.key_neighbours as others using (manual, key_id)
where keys.can_be_blamed and others.is_counted and others.name <> keys.name and (others.is_confirmed or not keys.is_confirmed)
group by keys.reading_id, key_id
