-- A bit range lies outside its field, overlaps another, is listed twice or has another width than its type.
-- severity: warn
-- on: ubx.layout_details
-- into: ubx.structure_findings
select
    reading_id,
    format('T{} is {}, which {}, so this field''s bits count for nothing', what[2:], printed, fault) as message,
    printed as found
from ubx.layout_details
inner join ubx.readings using (layout_id)
where kind = 'bits' and fault is not null
