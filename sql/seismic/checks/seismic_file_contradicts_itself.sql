-- Two parts of a file give different values for something that has only one. Claims are held to the better source.
-- severity: warn
-- on: seismic.facts
-- into: seismic.survey_findings
with single as (
    select
        *,
        seismic_fact_value(text, number, unit) as stated,
        if(attribute = 'domain', if(regexp_matches(text, '(?i)depth|tvd'), 'depth', 'time'), lower(text)) as meaning
    from seismic.facts
    where not (placeholder or negated) and attribute in (
        'sample_interval', 'sample_count', 'sample_format_code', 'domain', 'inline_min', 'inline_max',
        'crossline_min', 'crossline_max', 'epsg_code', 'utm_zone', 'hemisphere'
    )
),

best as (
    select * from single
    qualify row_number() over (partition by survey_id, attribute order by rank, evidence) = 1
)

select distinct
    'seismic/survey/' || survey_id as subject,
    format('{} gives {} as {} ({}) and as {} ({}).', survey_id, attribute, best.stated, best.evidence, other.stated,
        other.evidence) as message,
    best.stated as expected,
    other.stated as found
from best
inner join single as other using (survey_id, attribute)
where best.unit is not distinct from other.unit
    and coalesce(abs(best.number - other.number) > 1e-5 * abs(best.number), best.meaning <> other.meaning)
