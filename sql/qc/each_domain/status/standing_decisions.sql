-- One subject of a decision that was made on what its inputs now say. Where two conflict, the later holds.
-- A subject that only the project's own checks name has no inputs, and an empty basis.
-- into: qc.standing_decisions
select * exclude (basis)
from raw.DOMAIN_decisions
where ruling <> 'withdraw'
    and ((subject, basis) in (select subject, basis from qc_DOMAIN.bases) or domain = 'custom' and basis = '')
