-- One row per statement, with the names and pages under which it is exported.
select
    subject, statements.ticker, filing, statements.scope, statements.statement, statements.status, statements.reason,
    statements.reading_id, period_key,
    format('{}_{}_{}.md', statements.ticker, period_key, statements.scope) as file_name,
    finance_unit_type(statements.scale) as unit_type,
    coalesce(statements.pages, []) as pages
from finance.statements as statements
inner join finance.filings using (filing)
