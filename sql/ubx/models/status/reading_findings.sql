-- One finding on one reading. An error is explained where the reading has its page's cells and the page has the same
-- error.
-- into: qc_ubx.reading_findings
with findings as (
    select * from ubx.structure_findings
    union all by name
    select * from ubx.page_findings
    union all by name
    select * from ubx.vote_findings
),

printed_errors as (
    select distinct reading_id as table_id, check_name, expected, found, true as is_printed
    from findings
    where severity = 'error' and reading_id in (select table_id from ubx.printed_tables)
)

select
    findings.* replace (coalesce(findings.page, ties.page) as page),
    case
        when severity = 'error' and verdict in ('confirms', 'misprint') and is_printed
            then format('The manual prints it so on page {}', ties.page)
    end as explanation
from findings
left join ubx.page_ties as ties using (reading_id)
left join printed_errors as printed
    on ties.table_id = printed.table_id
    and findings.check_name = printed.check_name
    and findings.found is not distinct from printed.found
