-- A single answer differs from the report's trusted figure, or its line is no claim.
-- severity: error
-- on: finance.claim_verdicts
-- into: qc_finance.final_findings
select
    subject,
    if(failure is null, format('The claim of {} is false. {}', claimed_value, message), message) as message,
    finance_figure(amount) as expected,
    claimed_value as found,
    page,
    box
from finance.claim_verdicts
where verdict = 'FAIL' or failure is not null
