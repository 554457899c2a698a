-- One value of a field of a published layout, with its meaning and its own status. Where a page has the field, only
-- pages count, and the latest gives the meaning. Otherwise manuals vote on the words for each value.
with pages as (
    select
        vote_id, fingerprint, field_key, bit_key, value,
        arg_min(name, precedence) as name, arg_min(meaning, precedence) as meaning, 'verified' as status,
        arg_min(format('page {} of {}', page, manual), precedence) as support
    from ubx.detail_pages
    inner join ubx.stated_constants on table_id = definition_id
    inner join (select table_id, row_number, page from ubx.printed_rows) using (table_id, row_number)
    where is_valid
    group by vote_id, fingerprint, field_key, bit_key, value
),

tallies as (
    select
        vote_id, fingerprint, field_key, bit_key, value, min(name) as name, min(meaning) as meaning, count(*) as manual_count,
        sum(count(*)) over (partition by vote_id, fingerprint, field_key, bit_key, value) as total_count
    from (select vote_id, fingerprint, reading_id from ubx.final_ballots where status <> 'flagged')
    anti join ubx.detail_pages using (vote_id, fingerprint)
    anti join (from ubx.text_support where saw_consensus) using (reading_id)
    inner join (select reading_id, definition_id from ubx.readings) using (reading_id)
    inner join ubx.stated_constants using (definition_id)
    where is_valid
    group by vote_id, fingerprint, field_key, bit_key, value, meaning_key
),

votes as (
    select
        vote_id, fingerprint, field_key, bit_key, value, name, meaning,
        case
            when manual_count >= consensus_manuals and manual_count / total_count >= consensus_share then 'consistent'
            when manual_count = total_count then 'unverified'
            else 'disputed'
        end as status,
        format('{} of {} manuals', manual_count, total_count) as support
    from tallies, settings.ubx
)

select *, status <> 'disputed' as is_exported
from (from pages union all by name from votes)
