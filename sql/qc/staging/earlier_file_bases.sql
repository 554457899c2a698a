-- One hash of a text file's bytes that a decision on that file names, and the hash of its text, which is its basis.
-- into: qc.earlier_bases
with saved as (
    select domain, file_subject(path) as subject, unnest(saved_hashes) as earlier_basis, text_hash as basis
    from qc.input_files
    where file_subject(path) in (select subject from raw.decisions)
)

select min(domain) as domain, subject, earlier_basis, min(basis) as basis, true as is_same_task
from saved
where (subject, earlier_basis) in (select subject, basis from raw.decisions)
group by subject, earlier_basis
