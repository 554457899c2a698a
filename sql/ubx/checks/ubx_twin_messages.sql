-- Two names in one manual have the same ids and layout, so one was probably copied from the other, and no page says
-- which.
-- severity: error
-- on: ubx.reading_standings
-- into: ubx.vote_findings
with layout_keys as (
    select vote_id, message_key, layout_id, concat_ws(' ', shape, version, selector_value) as layout_key, format_id
    from (select distinct vote_id, message_key, layout_id, format_id from ubx.reading_votes)
    inner join ubx.format_votes using (vote_id, format_id)
    inner join ubx.layout_facts using (layout_id)
    where not is_empty
    qualify min(message_key) over (partition by layout_key) < max(message_key) over (partition by layout_key)
),

described as (
    select * from ubx.reading_standings inner join layout_keys using (vote_id, message_key, layout_id, format_id)
),

twins as (
    select
        manual, layout_key, list(distinct message_key order by message_key) as names,
        concat(array_to_string(names[1:10], ' and '), ' and ' || nullif(greatest(len(names) - 10, 0), 0) || ' more') as named
    from described
    where origin = 'delivered'
    group by manual, layout_key
    having len(names) > 1
)

select
    reading_id,
    format('{} have the same ids and layout. Add the manual''s PDF to settle it', named) as message
from described
inner join (select * exclude (names) from twins) using (manual, layout_key)
where not (is_decided_by_page or is_printed_somewhere)
