-- The LLM gave an error or an empty answer in place of a definition.
-- severity: error
-- on: ubx.readings
-- into: ubx.structure_findings
select
    reading_id,
    format(
        'The extraction of {} holds no definition: {}',
        readings.message, coalesce(left(failure, 200), 'it lists no field and does not give the length 0')
    ) as message
from ubx.readings as readings
left join ubx.layouts using (layout_id)
where layout_id is null or (is_empty and coalesce(length_bytes, base_length_bytes) is null)
