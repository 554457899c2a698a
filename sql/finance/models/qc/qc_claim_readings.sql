-- One single answer as it was given. What supports it is known only once the statements have their statuses.
-- into: qc_finance.readings
select subject, subject as reading_id, 'delivered' as origin, failure is not null as is_empty, path, line
from finance.claims
