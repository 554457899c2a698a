-- One value of a reading. In the one in use, its status obeys decisions and the project's own checks.
-- into: qc_documents.values
-- stored: never
select reading_id, position, pointer as name, value, printed, status, reason, page, box
from documents.used_values
union all by name
select reading_id, position, pointer as name, value, printed, status, reason, page, box
from documents.verdicts
anti join qc_documents.used_readings using (reading_id)
