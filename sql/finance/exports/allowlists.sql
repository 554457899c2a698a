-- step7_arithmetic_allowlist*.json: the user's entries, and one for each balance sheet that was accepted as out of balance.
with accepted as (
    select ticker, scope, statement, period_key as period, min(concat_ws('. ', message, explanation)) as reason
    from finance.statement_files
    inner join qc_finance.used_findings using (subject, reading_id)
    where status = 'accepted' and statement = 'bs' and check_name = 'finance_identity_fails'
        and not coalesce(explanation ilike '%allowlist%', false)
    group by all
),

entries as (
    select * from finance.allowlist_entries
    union all by name
    select * from accepted anti join finance.allowlist_entries using (ticker, scope, statement, period)
),

files (statement, suffix) as (
    values ('pl', ''), ('cf', '_cf'), ('bs', '_bs')
)

select
    format('step7_arithmetic_allowlist{}.json', suffix) as path,
    json_object('allowlist', coalesce(list(
        -- Merging drops the keys that are null.
        json_merge_patch('{}', json_object(
            'ticker', ticker, 'fiscal_year', fiscal_year, 'period', period, 'consolidation', scope, 'reason', reason
        ))
        order by ticker, fiscal_year, period, scope, reason
    ) filter (where ticker is not null), [])) as content
from files
left join entries using (statement)
where exists (select 1 from finance.statement_files)
group by suffix
