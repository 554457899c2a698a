-- A value in a field's description is not in the page's list, or has another value's meaning. The export takes the page's.
-- severity: warn
-- on: ubx.unprinted_values
-- into: ubx.page_findings
select
    reading_id,
    format(
        '{} lists {} as "{}", but page {} {}', unprinted.name, value, meaning, page,
        coalesce('gives that meaning to ' || printed_value, 'lists no such value')
    ) as message,
    printed_value::varchar as expected,
    value::varchar as found,
    page,
    box
from ubx.unprinted_values as unprinted
inner join ubx.printed_rows using (table_id, row_number)
