-- One vote that has no consensus without the manuals that the project's own checks withhold.
with lost as (
    select vote_id, count(*) as lost_count
    from ubx.readings
    semi join (from qc_ubx.custom_errors where custom_error is not null) using (subject)
    inner join (select reading_id, vote_id from ubx.ballots) using (reading_id)
    semi join (from ubx.reading_standings where is_in_consensus and is_sound) using (reading_id)
    group by vote_id
)

select vote_id
from ubx.tallies
inner join lost using (vote_id)
cross join settings.ubx
where agreement_count - lost_count < consensus_manuals or (agreement_count - lost_count) / total_count < consensus_share
