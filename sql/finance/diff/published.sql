-- One published finance value: a cell's amount, a row's canonical name, or a quarter's figure.
select
    subject,
    concat_ws('|', finance_label_letters(label), period_end, months) as key,
    row_number as position,
    concat_ws(', ', nullif(label, ''), finance_period_text(period_end, months)) as item,
    concat_ws(' ', finance_amount_text(amount, value), if(amount is null, null, currency)) as value,
    status
from finance.facts

union all by name

select
    subject,
    finance_label_letters(label) as key,
    row_number as position,
    concat_ws(', ', nullif(label, ''), 'canonical name') as item,
    canonical as value,
    arg_min(status, (status_rank(status), status)) as status
from finance.facts
where canonical is not null
group by subject, row_number, label, canonical

union all by name

select
    concat_ws('/', 'finance', ticker || '_quarters', scope, statement) as subject,
    concat(canonical, ', ', fiscal_year, ' Q', quarter) as item,
    concat_ws(' ', finance_amount_text(amount, null), currency) as value,
    status
from finance.quarters
