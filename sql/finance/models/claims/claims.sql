-- One single answer, with its id and a hash of what it says. An id that repeats is numbered.
with lines as (
    select
        path, line, id, company, item, period, value, scope, period_end, has_day, fiscal_year, quarter, months, amount, half_unit,
        has_scale, currency, not_understood, failure,
        md5(concat_ws('|', company, item, period, value, scope, failure)) as basis
    from raw.finance_claims
    where record_number is not null
),

named as (
    select *, nfc_normalize(parse_filename(path, true) || '/' || coalesce(id, basis[:8])) as name
    from lines
)

select
    concat('finance/claims/', name, '~' || nullif(row_number() over (partition by name order by path, line), 1)) as subject,
    * exclude (name)
from named
