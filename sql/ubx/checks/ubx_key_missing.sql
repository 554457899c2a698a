-- The manual has a key that the extraction lacks.
-- severity: warn
-- on: ubx.key_subjects
-- into: qc_ubx.final_findings
select subject, format('Page {} has the key {}, which the extraction lacks', page, name) as message, page, box
from ubx.key_subjects
where reading_id is null
