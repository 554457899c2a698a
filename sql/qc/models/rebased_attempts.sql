-- One row per attempt. One that did today's task under an earlier basis has today's basis in its place.
select attempts.* replace (coalesce(earlier.basis, attempts.basis) as basis)
from qc.recorded_attempts as attempts
left join qc.earlier_bases as earlier
    on attempts.subject = earlier.subject and attempts.basis = earlier.earlier_basis and earlier.is_same_task
