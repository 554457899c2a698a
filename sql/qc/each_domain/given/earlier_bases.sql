-- One basis that the ledger names for a subject, and under which its records still stand. An attempt counts against the
-- subject's limit only if it did the same task. A decision on an unreadable file may name a hash of its bytes.
select subject, unnest(saved_hashes) as earlier_basis, true as is_same_task
from qc.unreadable_files
where domain = 'DOMAIN'
