-- The class or the message id is missing, or is not one byte.
-- severity: error
-- on: ubx.layouts
-- into: ubx.structure_findings
select
    reading_id,
    format(
        'The class and id are {} and {}, but each must be one byte', ubx_hex(class_id), ubx_hex(message_id)
    ) as message
from ubx.layouts
inner join ubx.readings using (layout_id)
where not coalesce(class_id between 0 and 255 and message_id between 0 and 255, false)
