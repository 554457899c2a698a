-- The file also holds a second pass's correction of this answer, and no page says which of the two is right.
-- severity: warn
-- on: ubx.readings
-- into: ubx.vote_findings
with reviews as (
    select path, manual, message_key, layout_id as review_layout_id
    from ubx.extractions
    where kind = 'review' and layout_id is not null
),

compared as (
    select reading_id, ubx_in_words(ubx_differences(reviewed.facts, answered.facts)) as difference
    from ubx.delivered_readings
    inner join reviews using (path, manual, message_key)
    semi join (from ubx.reading_votes where not is_decided_by_page) using (reading_id)
    inner join ubx.layout_facts as answered using (layout_id)
    inner join ubx.layout_facts as reviewed on review_layout_id = reviewed.layout_id
)

select distinct
    reading_id,
    format('In the file''s own review of this answer, {}. Add the manual''s PDF to settle it', difference) as message
from compared
where difference is not null
