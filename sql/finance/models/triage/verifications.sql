-- One delivered extraction, compared with its source. A row that only one of them has is null in the other.
with differences as (
    select reading_id, row_number, coalesce(canonical, ties.label) as field, ties.heading, ties.value, ties.source_value
    from finance.cell_ties as ties
    left join finance.reading_cells using (reading_id, row_number, column_number)
    where not is_equal

    union all

    select reading_id, row_number, label, null, if(kind = 'invented', figures[1], null), if(kind = 'missing', figures[1], null)
    from finance.unmatched_rows
    where kind in ('missing', 'invented')

    union all

    select reading_id, 0, 'UNIT_TYPE', null, scale, caption_scale
    from finance.reading_scales
    where verdict = 'differs'
),

listed as (
    select
        reading_id,
        list({
            'field': field,
            'period': heading,
            'extracted': value::double,
            'source': source_value::double,
            'ratio': value / nullif(source_value, 0)
        } order by row_number, field, heading) as discrepancies
    from differences
    group by reading_id
)

select
    reading_id,
    coalesce(sources.pages, readings.pages, []) as source_pages,
    case
        when sources.source_id is not null then coalesce(agrees, false) and discrepancies is null
    end as extraction_matches_source,
    sources.has_failing_sum as source_has_arithmetic_error,
    coalesce(discrepancies, []) as discrepancies
from finance.readings as readings
left join finance.sources as sources using (source_id)
left join finance.reading_ties using (reading_id)
left join listed using (reading_id)
where readings.origin = 'delivered'
