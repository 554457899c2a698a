-- The one value of a reading.
-- into: qc_toy.values
select reading_id, 'number' as name, value::varchar as value from toy.readings
