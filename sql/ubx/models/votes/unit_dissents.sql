-- A layout that gives a field another unit than most ballots with its fingerprint do. A missing unit is no dissent.
with ballot_counts as (
    select vote_id, fingerprint, layout_id, count(*) as ballot_count from ubx.ballots group by all
),

unit_counts as (
    select vote_id, fingerprint, block, byte_offset, unit_key, min(unit) as unit, sum(ballot_count) as ballot_count
    from ballot_counts
    inner join ubx.compared_fields using (layout_id)
    where unit_key is not null
    group by all
),

-- Where two units tie, each is the other's rival.
rivals as (
    select
        mine.* exclude (unit, ballot_count),
        first(other.unit order by other.ballot_count desc, other.unit) as rival_unit
    from unit_counts as mine
    inner join unit_counts as other using (vote_id, fingerprint, block, byte_offset)
    where other.unit_key <> mine.unit_key and other.ballot_count >= mine.ballot_count
    group by all
),

voted_layouts as (
    select distinct vote_id, fingerprint, layout_id from ubx.voted_layouts
)

select
    vote_id,
    layout_id,
    string_agg(
        format('the unit of {} is {} instead of {}', name, unit, rival_unit), '; ' order by row_number
    ) as discrepancy
from voted_layouts
inner join ubx.compared_fields using (layout_id)
inner join rivals using (vote_id, fingerprint, block, byte_offset, unit_key)
group by vote_id, layout_id
