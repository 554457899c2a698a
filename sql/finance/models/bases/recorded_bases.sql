-- One basis that the ledger names for a statement, other than its present one, with the pages that were listed then.
with recorded as (
    select subject, basis from raw.finance_attempts
    union
    select subject, basis from raw.finance_decisions
)

select
    subject,
    filing,
    recorded.basis as earlier_basis,
    split_part(recorded.basis, '@', 1) in list_append(narrower_hashes, files_hash) as has_same_files,
    coalesce(try_cast(regexp_extract(recorded.basis, '@(.+)', 1) as bigint[]), cited_pages) as pages
from recorded
inner join finance.subject_bases as bases using (subject)
where recorded.basis <> bases.basis
