-- The manual does not print this message, or this variant of it.
-- severity: error
-- on: ubx.page_ties
-- into: ubx.page_findings
select
    reading_id,
    format('{} prints no table for {}; remove it from the extraction', manual, invented.message) as message
from ubx.invented_readings as invented
