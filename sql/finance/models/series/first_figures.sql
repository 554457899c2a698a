-- One row per period and key flow, from a statement that passes its own checks: the filing's own, else the first comparative.
select figures.*
from finance.figures
anti join finance.copied_quarters using (subject, column_number)
where is_sound and quarter is not null and finance_is_key_flow(statement, canonical)
qualify row_number() over (
    partition by ticker, scope, statement, month_number, months, canonical
    order by precedence
) = 1
