-- step4_qc_results_*.json (a statement's own checks) and step6_qc_*.json (all checks): pass or fail per file.
with errors as (
    select 'step4_qc_results' as step, subject, check_name, message, expected, found, page, explanation
    from qc_finance.used_findings
    where severity = 'error' and reading_id is not null
    union all by name
    select 'step6_qc' as step, subject, check_name, message, expected, found, page, explanation
    from qc_finance.findings
    where severity = 'error'
),

failures as (
    select
        step,
        subject,
        bool_or(explanation is null) as has_failed,
        list(
            struct_pack(check_name, message, expected, found, page, explanation) order by check_name, page, message
        ) as failures
    from errors
    group by all
),

results as (
    select
        step, statement, file_name, ticker, filing, scope, status,
        case
            when has_failed or (status = 'flagged' and (step = 'step6_qc' or reading_id is null)) then 'fail'
            when status = 'unverified' then 'unchecked'
            else 'pass'
        end as result,
        coalesce(failures, []) as failures
    from finance.statement_files
    cross join (values ('step4_qc_results'), ('step6_qc')) as steps (step)
    left join failures using (step, subject)
)

select
    format('{}_{}.json', step, statement) as path,
    json_object(
        'summary', json_object(
            'total', count(*),
            'passed', count(*) filter (where result = 'pass'),
            'failed', count(*) filter (where result = 'fail')
        ),
        'files', list(json_object(
            'file', file_name,
            'ticker', ticker,
            'filing', filing,
            'consolidation', scope,
            'result', result,
            'status', status,
            'failures', failures
        ) order by file_name)
    ) as content
from results
group by step, statement
