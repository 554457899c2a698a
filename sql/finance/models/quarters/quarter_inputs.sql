-- One figure that a published quarter is made from, with the `sign` that it has there.
-- stored: never
select
    ticker, scope, statement, year_month, quarter, canonical, terms.fiscal_year, sign, subject, filing, column_number,
    row_numbers, terms.amount, rounding, month_number, page, precedence
from finance.quarters
inner join finance.quarter_terms as terms using (ticker, scope, statement, year_month, quarter, canonical, preference)
