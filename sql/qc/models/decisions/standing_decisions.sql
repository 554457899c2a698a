-- One row per subject of a decision that was not withdrawn. It holds only while its basis is the subject's, and where
-- two conflict, the later holds.
select decisions.* replace (coalesce(earlier.basis, decisions.basis) as basis)
from raw.decisions
left join qc.earlier_bases as earlier on decisions.subject = earlier.subject and decisions.basis = earlier.earlier_basis
where ruling <> 'withdraw'
    and decision_id not in (select target from raw.decisions where ruling = 'withdraw' and target is not null)
