-- The manual prints no key of this name.
-- severity: error
-- on: ubx.key_ties
-- into: ubx.key_findings
with printed_ids as (
    select manual, stated.key_id, min(name) as printed_name, arg_min(page, name) as page, arg_min(box, name) as box
    from ubx.printed_keys
    group by all
)

select
    reading_id,
    concat('The manual prints no key ', name, '. On page ' || page || ' its id is that of ' || printed_name) as message,
    printed_name as expected,
    name as found,
    page,
    box
from ubx.key_readings
semi join (from ubx.key_ties where verdict = 'invented') using (reading_id)
left join printed_ids using (manual, key_id)
