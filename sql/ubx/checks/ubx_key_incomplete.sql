-- A key has no id, no type, or no name of the form CFG-GROUP-ITEM.
-- severity: error
-- on: ubx.key_readings
-- into: ubx.key_findings
select
    reading_id,
    concat(
        stated_name, ' has no ',
        concat_ws(
            ' and no ', if(has_name, null, 'name of the form CFG-GROUP-ITEM'), if(key_id is null, 'id', null),
            if(data_type is null, 'type', null)
        ),
        '. ' || rtrim(problems[1], '.')
    ) as message
from ubx.key_readings
where is_usable and (not has_name or key_id is null or data_type is null)
