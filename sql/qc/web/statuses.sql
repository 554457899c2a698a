-- One row per domain and status, with how many of its subjects `tieout run` can still work on alone.
select domain, status, count(*) as subject_count, count(*) filter (autonomous) as repairable_count
from qc.subjects
left join qc.triage using (domain, subject)
group by domain, status
order by domain, list_position(['verified', 'repaired', 'accepted', 'consistent', 'unverified', 'flagged'], status)
