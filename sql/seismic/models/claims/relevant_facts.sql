-- One row per fact that some claim is about, whether the file states it or it follows from one that the file states.
with stated as (
    select * from seismic.facts semi join seismic.statements using (survey_id)
),

bins as (
    select survey_id, unit, rank, min(number) as short_side, max(number) as long_side, min(evidence) as evidence
    from stated
    where attribute in ('inline_spacing', 'crossline_spacing') and number is not null
    group by survey_id, unit, rank
    having count(distinct attribute) = 2
),

points as (
    select distinct
        statements.survey_id, attribute, label, grid,
        try_cast(split_part(label, '/', 1) as double) as inline, try_cast(split_part(label, '/', 2) as double) as crossline,
        if(attribute = 'point_x', 1, 2) as part
    from seismic.statements as statements
    inner join seismic.surveys as surveys on statements.survey_id = surveys.survey_id
    inner join raw.seismic_surveys as files on surveys.path = files.path
    where attribute in ('point_x', 'point_y')
),

known as (
    select * from stated

    union all

    select stated.* replace ('sample_format' as attribute, description as text, null as number)
    from stated
    inner join seismic.sample_formats on attribute = 'sample_format_code' and number = code

    union all

    select * replace ('survey_type' as attribute) from stated where attribute = 'domain'

    union all

    select stated.* replace (rates.attribute as attribute, round(share * 1000 / (number * size), 6) as number, 'Hz' as unit)
    from stated
    inner join seismic.unit_names on lower(unit) = spelling and quantity = 'time'
    cross join (values ('nyquist_frequency', 0.5), ('sample_frequency', 1)) as rates (attribute, share)
    where stated.attribute = 'sample_interval' and number > 0

    union all by name

    select survey_id, 'cdp_count' as attribute, product(number) as number, 'the inline and crossline axes' as evidence,
        1 as rank, false as negated, false as placeholder
    from stated
    where attribute in ('inline_count', 'crossline_count', 'cdp_count') and rank = 1
    group by survey_id
    having count(*) = 2 and not bool_or(attribute = 'cdp_count')

    union all by name

    select survey_id, unnest(['bin_short_side', 'bin_long_side']) as attribute, unnest([short_side, long_side]) as number,
        unit, evidence, rank, false as negated, false as placeholder
    from bins

    union all by name

    select
        survey_id, attribute, label, grid.unit as unit, 'derived from the axes and ' || grid.evidence as evidence,
        round(grid.origin[part] + inline * grid.per_inline[part] + crossline * grid.per_crossline[part], 2) as number,
        4 as rank, false as negated, false as placeholder, true as derived
    from points
    where
        inline between list_min(grid.inlines) and list_max(grid.inlines)
        and crossline between list_min(grid.crosslines) and list_max(grid.crosslines)
)

select * from known semi join seismic.statements using (survey_id, attribute)
