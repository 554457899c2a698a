-- What one single answer says, beside the report's figure.
-- into: qc_finance.values
select
    subject as reading_id, 1 as position, concat_ws(', ', company, item, period) as name, claimed_value as value,
    if(amount is null, null, finance_figure(amount)) as printed, page, box
from finance.claim_verdicts
