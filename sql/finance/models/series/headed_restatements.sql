-- One row per name and pair of statements of a series, where the later heads a column as restated and the earlier does
-- not. A name is left out if the comparatives show that it did not change, or that the earlier had changed already.
with marked as (
    select subject from finance.dated_columns where is_restated
    union
    select subject
    from finance.subjects
    inner join finance.sources using (source_id)
    inner join finance.table_columns on source_id = table_id
    where is_restated or regexp_matches(content.title, '(?i)restated|recast')
),

standings as (
    select distinct
        subject, ticker, scope, statement, filing_month, canonical, restates,
        subject in (select subject from marked) as is_marked
    from finance.figures
    left join finance.bases using (subject, canonical)
)

select canonical, early.subject as earlier_subject, late.subject as later_subject
from standings as early
inner join standings as late using (ticker, scope, statement, canonical)
where late.is_marked and not early.is_marked and late.filing_month - early.filing_month between 1 and 36
    and late.restates is not false and early.restates is not true
