-- One row per subject of a decision that was not withdrawn. It holds only while its basis is the subject's.
select *
from raw.decisions
where ruling <> 'withdraw'
    and decision_id not in (select target from raw.decisions where ruling = 'withdraw' and target is not null)
