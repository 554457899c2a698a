-- One accounting identity that can be tested in one column of a table.
with tested as (
    select * from finance.balance_identities
    union all by name
    select * from finance.cash_identities
)

select *, stated - computed as gap
from tested
