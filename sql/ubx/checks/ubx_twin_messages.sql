-- Two names in one manual have the same ids and layout, so one was probably copied from the other, and no page says
-- which.
-- severity: error
-- on: ubx.reading_standings
-- into: ubx.vote_findings
with described as (
    select standings.*, origin, concat_ws(' ', shape, version, selector_value) as layout_key
    from ubx.reading_standings as standings
    inner join ubx.reading_votes using (reading_id)
    inner join ubx.layout_facts using (layout_id)
    where not is_empty
),

twins as (
    select manual, layout_key, list(distinct message_key order by message_key) as names
    from described
    where origin = 'delivered'
    group by all
    having len(names) > 1
)

select
    reading_id,
    format(
        '{} have the same ids and layout. Add the manual''s PDF to settle it', array_to_string(names, ' and ')
    ) as message
from described
inner join twins using (manual, layout_key)
where not (is_decided_by_page or is_printed_somewhere)
