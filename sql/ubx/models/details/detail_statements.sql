-- One detail of a published layout, as one page, one person's correction or one group of manuals states it. The lower
-- `precedence`, the more it counts: pages come before people, and a vote has none. A unit that is left out is no vote.
with published_fields as (
    select vote_id, fingerprint, field_key from ubx.message_layouts inner join ubx.compared_fields using (layout_id)
),

pages as (
    select vote_id, fingerprint, table_id as definition_id, precedence, details.*,
        format('page {} of {}', page, manual) as source
    from ubx.detail_pages
    inner join ubx.layout_details as details using (layout_id)
    inner join (select table_id, row_number, page from ubx.printed_rows) using (table_id, row_number)
),

corrections as (
    select
        vote_id, fingerprint, definition_id, (1::bigint << 32) + precedence as precedence, details.*,
        'a person''s correction in ' || manual as source
    from ubx.corrected_details
    inner join ubx.layout_details as details using (layout_id, row_number, kind)
    where kind = 'bits' or bit_key = ''
),

votes as (
    select vote_id, fingerprint, definition_id, manual_count, details.*
    from ubx.detail_ballots
    inner join ubx.layout_details as details using (layout_id)
    where not (kind = 'unit' and value_key = '')
)

select *
from (from pages union all by name from corrections union all by name from votes)
semi join published_fields using (vote_id, fingerprint, field_key)
