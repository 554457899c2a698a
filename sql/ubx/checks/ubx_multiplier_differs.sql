-- A field's multiplier is not the number that its scale stands for.
-- severity: warn
-- on: ubx.layout_details
-- into: ubx.structure_findings
select
    reading_id,
    format('T{} is {}, but it {}, so neither counts', what[2:], coalesce(printed, 'absent'), fault) as message,
    multiplier as expected
from ubx.layout_details
inner join ubx.readings using (layout_id)
where kind = 'scale' and fault is not null
