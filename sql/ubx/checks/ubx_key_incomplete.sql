-- A key has no id or no type.
-- severity: error
-- on: ubx.key_readings
-- into: ubx.key_findings
select
    reading_id,
    concat(
        name, ' has no ', concat_ws(' and no ', if(key_id is null, 'id', null), if(data_type is null, 'type', null)),
        '. ' || rtrim(problems[1], '.')
    ) as message
from ubx.key_readings
where is_usable and (key_id is null or data_type is null)
