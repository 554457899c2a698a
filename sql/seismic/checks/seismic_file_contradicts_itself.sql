-- Two parts of a file give different values for something that has only one. Claims are held to the better source.
-- severity: warn
-- on: seismic.facts
-- into: qc_seismic.subject_findings
with single as (
    select
        facts.*,
        seismic_fact_value(text, number, unit) as stated,
        number * coalesce(size, 1) as amount,
        quantity,
        case attribute
            when 'domain' then if(regexp_matches(text, '(?i)depth|tvd'), 'depth', 'time')
            when 'measurement_system' then nullif(regexp_extract(lower(text), '^(m|f)'), '')
            else lower(text)
        end as meaning
    from seismic.facts as facts
    left join seismic.unit_names on lower(unit) = spelling
    where not (placeholder or negated) and attribute in (
        'sample_interval', 'sample_count', 'sample_min', 'sample_format_code', 'domain', 'measurement_system', 'total_traces',
        'inline_min', 'inline_max', 'inline_step', 'crossline_min', 'crossline_max', 'crossline_step', 'epsg_code', 'utm_zone',
        'hemisphere'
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
where best.quantity <> other.quantity
    or coalesce(abs(best.amount - other.amount) > 1e-5 * abs(best.amount), best.meaning <> other.meaning)
