-- A cash flow starts from another profit than the P&L's, or closes with other cash than the balance sheet's. Where both
-- match their pages, the report defines them differently.
-- severity: warn
-- on: finance.statement_links
-- into: finance.subject_findings
select
    subject,
    format(
        'For {}, {} is {}, but the {} has {} for {}.', finance_period_name(period_end, months), finance_row_name(label),
        finance_figure(amount), finance_statement_name(nearest.statement), finance_figure(nearest.amount),
        finance_row_name(nearest.label)
    ) || if(is_confirmed and nearest.is_confirmed, ' Both match their pages.', '') as message,
    finance_figure(nearest.amount) as expected,
    finance_figure(amount) as found,
    page, box, row_number, column_number
from finance.statement_links
where not holds
