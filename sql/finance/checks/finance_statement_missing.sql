-- A filing lacks a statement that its ticker's other filings have.
-- severity: warn
-- on: finance.filing_months
-- into: finance.subject_findings
with usual as (
    select distinct ticker, scope, statement
    from finance.in_use
    anti join finance.exclusions using (subject)
)

select
    filing_months.subject,
    format(
        '{} has no {} {}, which other filings of {} have. Add its extraction or the report.',
        filing, scope, finance_statement_name(statement), ticker
    ) as message
from finance.filing_months
inner join usual using (ticker)
anti join finance.subjects using (filing, scope, statement)
