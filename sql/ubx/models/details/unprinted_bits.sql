-- A bit range that is struck out, and by what: an extraction gives it and its own page does not, or a person left it
-- out of a field. However many manuals give it, they may all be wrong together.
with invented as (
    select vote_id, fingerprint, field_key, bit_key, format('page {} of {}', page, manual) as refutation
    from ubx.page_detail_differences
    inner join (select vote_id, fingerprint, table_id, manual from ubx.detail_pages) using (table_id)
    inner join (select table_id, row_number, page from ubx.printed_rows) using (table_id, row_number)
    where kind = 'bits' and expected = 'absent'
),

removed as (
    select vote_id, fingerprint, field_key, bit_key, 'a person''s correction in ' || manual
    from ubx.corrected_details
    inner join ubx.detail_tallies using (vote_id, fingerprint, field_key, kind)
    anti join ubx.layout_details using (layout_id, field_key, kind, bit_key)
    where kind = 'bits'
)

select vote_id, fingerprint, field_key, 'bits' as kind, bit_key, min(refutation) as refutation
from (from invented union all from removed)
group by all
