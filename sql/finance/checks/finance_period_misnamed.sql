-- A statement's latest period contradicts its filing's name, and there is no PDF to check either against.
-- severity: error
-- on: finance.period_columns
-- into: finance.subject_findings
select
    subject,
    format('The latest period is {}, which does not fit the name {}. Correct one of them.', period_name, filing) as message,
    period_key as expected,
    period_name as found,
    column_number
from finance.period_columns
inner join finance.filings using (filing)
where is_own and is_sound and pdf_path is null and case frequency
    -- A fiscal year may be named after the year in which it starts.
    when 'Annual' then year(period_end) - finance_filing_year(filing) not in (0, 1)
    else abs(month_number - finance_month(finance_filing_date(filing))) > 1
end
