-- One reading's scale against the caption of its page. With no caption, the filing's other statements decide, or
-- failing those the ticker's. A plain table that names no unit has its page's.
with captions as (
    select ticker, subjects.filing, scale
    from finance.subjects as subjects
    inner join finance.sources using (source_id)
    anti join finance.exclusions using (subject)
    where scale is not null and is_legible
),

by_filing as (
    select filing, list(distinct scale order by scale) as scales from captions group by filing
),

by_ticker as (
    select ticker, list(distinct scale order by scale) as scales from captions group by ticker
)

select
    reading_id,
    sources.scale as caption_scale,
    coalesce(by_filing.scales, by_ticker.scales) as neighbour_scales,
    extractor is not distinct from 'reader' or is_plain and source_id is not null as takes_page_unit,
    coalesce(
        readings.scale, if(takes_page_unit, caption_scale, null), if(takes_page_unit and len(neighbour_scales) = 1, neighbour_scales[1], null)
    ) as scale,
    case
        when readings.scale is null and (not takes_page_unit or is_plain and unit_text is not null) then 'missing'
        when coalesce(readings.scale, caption_scale) = caption_scale then 'confirmed'
        when readings.scale <> caption_scale then 'differs'
        when source_id is null and coalesce(extractor, 'person') = 'person' or neighbour_scales is null then 'unknown'
        when neighbour_scales = [coalesce(readings.scale, neighbour_scales[1])] then 'confirmed'
        when readings.scale is null then 'unknown'
        else 'disputed'
    end as verdict
from finance.readings as readings
left join finance.sources as sources using (source_id)
left join by_filing on readings.filing = by_filing.filing
left join by_ticker using (ticker)
where readings.content is not null
