-- One basis that the ledger names for a subject, and under which its records still stand. An attempt counts against the
-- subject's limit only if it did the same task. A decision on a text file may name a hash of its bytes.
select file_subject(path) as subject, unnest(saved_hashes) as earlier_basis, true as is_same_task
from qc.input_files
where file_subject(path) in (select subject from raw.DOMAIN_decisions)
