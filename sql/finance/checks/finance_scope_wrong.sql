-- A consolidated statement has the unconsolidated figures, or the reverse.
-- severity: error
-- on: finance.scope_mixups
-- into: finance.reading_findings
select
    reading_id,
    format(
        'These are the {} figures of {}, not the {} ones. Extract the statement again.',
        other_scope, finance_pages(other_pages), scope
    ) as message,
    scope as expected,
    other_scope as found,
    other_pages[1] as page,
    true as blames_cells
from finance.scope_mixups
