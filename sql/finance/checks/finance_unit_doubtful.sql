-- An extraction names no known unit, or its page has no caption and the ticker's captioned statements use another.
-- severity: error
-- on: finance.reading_scales
-- into: finance.reading_findings
with doubtful as (
    select reading_id, verdict, array_to_string(list_transform(
        neighbour_scales, lambda neighbour: finance_unit_name(neighbour)
    ), ' and ') as neighbours
    from finance.reading_scales
    where verdict in ('missing', 'disputed')
)

select
    reading_id,
    case
        when verdict = 'disputed' then format(
            'The page has no caption to confirm {}, and other statements of {} are in {}.', finance_unit_name(scale),
            ticker, neighbours
        )
        when unit_text is null then 'The extraction has no UNIT_TYPE, such as "UNIT_TYPE: millions".'
        else format('UNIT_TYPE "{}" is not a known unit.', unit_text)
    end || ' Check the unit: it is never changed automatically.' as message,
    neighbours as expected,
    unit_text as found,
    pages[1] as page,
    true as blames_cells
from doubtful
inner join finance.readings using (reading_id)
