-- One row per entry of the user's three allowlists.
with entries as (
    select 'pl' as statement, * from raw.finance_allowlist_pl
    union all by name
    select 'bs' as statement, * from raw.finance_allowlist_bs
    union all by name
    select 'cf' as statement, * from raw.finance_allowlist_cf
)

select distinct upper(ticker) as ticker, scope, statement, fiscal_year, period, reason
from entries
where ticker is not null
