-- One row per statement and name that the comparatives say anything about. Null is "they do not show".
with looking_back as (
    select subject, canonical, bool_or(differs) as restates
    from finance.comparisons
    group by all
),

looking_ahead as (
    select
        earlier_subject as subject,
        canonical,
        bool_or(differs) as is_restated,
        min(filing_month) filter (where differs) as restated_month
    from finance.comparisons
    group by all
)

select *
from looking_back
full join looking_ahead using (subject, canonical)
