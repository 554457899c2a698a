-- One version of a message: `delivered` by an LLM, `printed` or an `attempt`. A subject's came in order of `arrival`.
-- stored: never
select *, 'delivered' as origin, true as is_usable from ubx.delivered_readings
union all by name
select * from ubx.made_readings
