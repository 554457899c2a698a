-- An extracted cash flow starts from a profit that the P&L's page does not have, and no page confirms it.
-- severity: error
-- on: finance.statement_links
-- into: finance.subject_findings
select
    subject,
    format(
        '{} is {}, but page {} has {} for {}, and no other result there is equal. Check it against the report.',
        finance_capitalised(finance_row_name(label)), finance_figure(amount), nearest.page, finance_figure(nearest.amount),
        finance_row_name(nearest.label)
    ) as message,
    finance_figure(nearest.amount) as expected,
    finance_figure(amount) as found,
    row_number, column_number
from finance.statement_links
semi join (from finance.in_use where origin = 'delivered' and source_id is null) using (subject)
where link = 'profit' and not holds and nearest.is_confirmed
