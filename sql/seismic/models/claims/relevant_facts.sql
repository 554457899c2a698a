-- One row per fact that some claim is about, whether the file states it or it follows from one that the file states.
with known as (
    select * from seismic.facts

    union all

    select facts.* replace ('sample_format' as attribute, description as text, null as number)
    from seismic.facts as facts
    inner join seismic.sample_formats on attribute = 'sample_format_code' and number = code

    union all

    select * replace ('survey_type' as attribute) from seismic.facts where attribute = 'domain'

    union all by name

    select survey_id, 'cdp_count' as attribute, product(number) as number, 'the inline and crossline axes' as evidence,
        1 as rank, false as negated, false as placeholder
    from seismic.facts
    where attribute in ('inline_count', 'crossline_count') and rank = 1
    group by survey_id
    having count(*) = 2
)

select * from known semi join seismic.statements using (survey_id, attribute)
