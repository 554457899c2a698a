-- Periods do not fit together, but the gap is small, or is the reports' own.
-- severity: warn
-- on: finance.period_verdicts
-- into: finance.subject_findings
select
    subject,
    description || case cause
        when 'restated' then '. The comparatives show a restatement between these filings.'
        when 'reports_differ' then '. Each figure matches its page, so the reports differ: an earlier period may have been restated.'
        else '. That is more than rounding, but within the tolerance: an earlier period may have been restated.'
    end as message,
    expected,
    found,
    page,
    explanation
from finance.period_verdicts
where cause != 'unexplained'
