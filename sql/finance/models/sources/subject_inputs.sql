-- One of the six statements that a filing may have, with its pages: as last approved, else as the user lists them.
with approved as (
    select subject, arg_max(reading.pages, (created_at, attempt_id)) as pages
    from qc_finance.standing_attempts
    where len(reading.pages) > 0
    group by subject
)

select subject, ticker, filing, scope, statement, coalesce(approved.pages, given_pages) as listed_pages, basis
from finance.subject_bases
left join approved using (subject)
