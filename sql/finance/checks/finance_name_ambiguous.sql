-- Rows share a name, but are neither parts of one total nor one figure, so the name has no figure.
-- severity: warn
-- on: finance.figures
-- into: finance.subject_findings
select
    subject,
    format(
        'Rows that are not parts of one total are all named {}: {}. It is left out of quarters and JSON until they are named apart.',
        canonical, string_agg(distinct label, '; ' order by label)
    ) as message,
    min(page) as page
from finance.name_candidates
semi join finance.period_columns using (subject, column_number)
anti join finance.figures using (subject, column_number, canonical)
group by subject, canonical
