-- The statement was found on its page, but the table there does not prove itself, so it confirms nothing.
-- severity: warn
-- on: finance.reading_ties
-- into: finance.reading_findings
select
    reading_id,
    format(
        'The table on {} neither confirms nor refutes the figures: {}.', finance_pages(source_pages), source_doubt
    ) as message,
    source_pages[1] as page
from finance.reading_ties
where not is_confirmed and not is_source_error
