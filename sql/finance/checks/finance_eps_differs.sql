-- Earnings per share times the shares give none of the statement's results, within rounding. Preferred dividends or a
-- second class of shares that only a note shows have that effect, so it is a warning.
-- severity: warn
-- on: finance.share_products
-- into: finance.subject_findings
select
    subject,
    format(
        'For {}, {} times the shares is {}, but {} is {}. Look for preferred dividends or another class of shares.',
        finance_period_name(period_end, months), item, finance_figure(round(product)::decimal(38, 0)), finance_row_name(label),
        finance_figure(profit)
    ) as message,
    finance_figure(profit) as expected,
    finance_figure(round(product)::decimal(38, 0)) as found,
    page, box, row_number, column_number
from finance.share_products
where not holds
