-- One row per check. It fails while it has a finding that is neither explained nor confirmed by a person.
with counts as (
    select
        check_name,
        count(*) filter (explanation is null and not is_confirmed) as finding_count,
        count(distinct subject) filter (explanation is null and not is_confirmed) as subject_count,
        count(*) filter (explanation is not null or is_confirmed) as explained_count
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
