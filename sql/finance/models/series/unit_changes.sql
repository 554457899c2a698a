-- One row per statement whose unit is not its ticker's usual one. Units that a page confirms are counted first.
with units as (
    select in_use.subject, in_use.ticker, in_use.scale, coalesce(sources.scale = in_use.scale, false) as is_captioned
    from finance.in_use as in_use
    left join finance.sources as sources using (source_id)
    where in_use.scale is not null and subject in (select subject from finance.dated_columns where is_sound)
),

counted as (
    select ticker, scale, count_if(is_captioned) as captioned_count, count(*) as statement_count
    from units
    group by all
),

usual as (
    select ticker, scale as usual_scale, (captioned_count, statement_count) as usual_support
    from counted
    qualify row_number() over (partition by ticker order by captioned_count desc, statement_count desc, scale) = 1
),

-- The same amounts in another unit bear this one out.
borne_out as (
    select distinct unnest([comparisons.subject, earlier_subject]) as subject
    from finance.comparisons
    inner join units as later on comparisons.subject = later.subject
    inner join units as earlier on comparisons.earlier_subject = earlier.subject
    where corroborates and measure = 'money' and later.scale != earlier.scale
)

select
    subject,
    finance_unit_type(usual_scale) as usual_unit,
    finance_unit_type(scale) as unit,
    is_captioned or borne_out.subject is not null as is_supported,
    not is_supported and (captioned_count, statement_count) < usual_support as is_outvoted
from units
inner join counted using (ticker, scale)
inner join usual using (ticker)
left join borne_out using (subject)
where scale != usual_scale
