-- One reading whose figures are those of the filing's other scope, and not of its own.
with own as (
    select table_id as reading_id, list_distinct(figures) as figures from finance.table_figures
),

shares as (
    select
        readings.reading_id,
        readings.scope,
        twins.scope as other_scope,
        other.pages as other_pages,
        len(list_intersect(own.figures, other.figures)) / len(own.figures) as other_share,
        coalesce(len(list_intersect(own.figures, proper.figures)), 0) / len(own.figures) as own_share
    from finance.readings as readings
    inner join own using (reading_id)
    inner join finance.subjects as twins using (filing, statement)
    inner join finance.sources as other on twins.source_id = other.source_id
    left join finance.sources as proper on readings.source_id = proper.source_id
    where
        twins.scope <> readings.scope and other.is_legible and len(own.figures) > 0
        and (
            proper.is_legible or proper.source_id is null and other.stated_scope is not null
            and other.pages = readings.pages
        )
)

select reading_id, scope, other_scope, other_pages
from shares
where other_share >= 0.9 and other_share > own_share and (other_share = 1 or own_share < 0.9)
