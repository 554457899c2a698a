-- One row per name and pair of statements of a series between which the comparatives show a restatement.
with statements as (
    select distinct subject, ticker, scope, statement, filing_month
    from finance.period_columns
),

changed_names as (
    select distinct ticker, scope, statement, canonical
    from finance.comparisons
    where differs
),

standings as (
    select *
    from statements
    inner join changed_names using (ticker, scope, statement)
    left join finance.bases using (subject, canonical)
)

-- Each sign of a change counts unless the other statement shows it too, or its opposite places the change elsewhere.
select canonical, early.subject as earlier_subject, late.subject as later_subject
from standings as early
inner join standings as late using (ticker, scope, statement, canonical)
where late.filing_month - early.filing_month between 1 and 36 and (
    early.restated_month <= late.filing_month
    or (early.is_restated and coalesce(not late.is_restated, late.restates, true))
    or (late.restates and coalesce(not early.restates, early.is_restated, true))
)
