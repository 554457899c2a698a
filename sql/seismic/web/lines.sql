-- One card of the survey's text header, or one other place in its file with what that states. The evidence for a
-- claim `is_marked`.
with claim as (
    select evidence from seismic.verdicts where subject = $subject
),

survey as (
    select survey_id from seismic.claims where subject = $subject
    union
    select survey_id from seismic.surveys where subject = $subject
),

places as (
    select evidence, string_agg(
        distinct concat_ws(' ', replace(attribute, '_', ' '), label, coalesce(text, format('{:.12g}', number)), unit), '; '
        order by concat_ws(' ', replace(attribute, '_', ' '), label, coalesce(text, format('{:.12g}', number)), unit)
    ) as text
    from seismic.facts
    semi join survey using (survey_id)
    where not placeholder and not contains(evidence, 'text header card')
    group by evidence
)

select
    'Text header' as title, card as number, text,
    coalesce(list_contains(regexp_extract_all((from claim), 'card (\d+)', 1), card::varchar), false) as is_marked
from seismic.cards
semi join survey using (survey_id)
union all
select 'Axes, header bytes and metadata', null, evidence || ': ' || text, coalesce(contains((from claim), evidence), false)
from places
order by title desc, number, text
