-- One row per survey whose file gives its lengths in one unit. An importer's default counts only where nothing else does.
with stated as (
    select
        survey_id,
        case when regexp_matches(text, '(?i)foot|feet') then 'ft' when regexp_matches(text, '(?i)^met(re|er)') then 'm' end as stated_unit
    from seismic.stated_facts
    where attribute in ('crs_unit', 'measurement_system') and not placeholder and stated_unit is not null
    qualify rank() over (partition by survey_id order by rank = 9) = 1
)

select survey_id, min(stated_unit) as length_unit
from stated
group by survey_id
having min(stated_unit) = max(stated_unit)
