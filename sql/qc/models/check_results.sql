-- One row per check. It fails while it has a finding with no explanation.
with counts as (
    select
        check_name,
        count(*) filter (explanation is null) as finding_count,
        count(distinct subject) filter (explanation is null) as subject_count,
        count(explanation) as explained_count
    from qc.findings
    group by check_name
)

select
    checks.domain,
    check_name,
    checks.severity,
    checks.description,
    coalesce(finding_count, 0) = 0 as passed,
    coalesce(finding_count, 0) as finding_count,
    coalesce(subject_count, 0) as subject_count,
    coalesce(explained_count, 0) as explained_count
from settings.checks
left join counts using (check_name)
order by checks.domain, check_name
