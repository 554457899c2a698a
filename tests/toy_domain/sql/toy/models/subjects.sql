-- One file with a number.
-- into: qc_toy.subjects
select path as subject, content_hash as basis from raw.toy_numbers where error is null
