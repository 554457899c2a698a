-- A ticker's series of filings has a gap. The filing after it carries the warning.
-- severity: warn
-- on: finance.filing_months
-- into: finance.subject_findings
with series as (
    select
        *,
        -- Yearly, half-yearly or quarterly, by the filings that there are.
        min(case finance_quarter(filing_month, year_end_month) when 4 then 12 when 2 then 6 else 3 end)
            over (partition by ticker) as step,
        lag(filing_month) over (partition by ticker order by filing_month, filing) as previous_month,
        lag(filing) over (partition by ticker order by filing_month, filing) as previous_filing,
        min(filing_month) filter (where frequency = 'Quarterly') over (partition by ticker) as first_interim_month
    from finance.filing_months
),

-- Annual reports often go further back than interim ones.
gaps as (
    select
        *,
        if(filing_month >= first_interim_month, step, 12) as interval_months,
        range(previous_month + interval_months, filing_month - 1, interval_months) as missing_months
    from series
)

select
    subject,
    format(
        'No filing between {} and {} covers the period to {}. Add the missing reports.',
        previous_filing, filing,
        array_to_string([strftime(finance_month_end(missing), '%b %Y') for missing in missing_months], ', ')
    ) as message
from gaps
where len(missing_months) > 0
